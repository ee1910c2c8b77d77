# Kong. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: kong_service
    holders: kong_route
    paths: service_id
    error: foreign key violation
    source: Kong/kong#4575

unique:
  - {types: kong_service, key: name, source: inferred}
  - {types: kong_route, key: name, source: inferred}
  - {types: kong_upstream, key: name, source: inferred}
  - {types: kong_consumer, key: username, source: inferred}
