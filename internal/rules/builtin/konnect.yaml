# Kong Konnect. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: konnect_gateway_service
    holders: konnect_gateway_route
    paths: service.id
    source: Kong/kong-operator#777

unique:
  - {types: konnect_gateway_service, key: name, within: control_plane_id, source: inferred}
  - {types: konnect_gateway_route, key: name, within: control_plane_id, source: inferred}
  - {types: konnect_gateway_upstream, key: name, within: control_plane_id, source: inferred}
