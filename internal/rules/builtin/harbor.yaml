# Harbor. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: harbor_registry
    by: registry_id
    holders: [harbor_replication, harbor_project]
    paths: registry_id
    confidence: inferred
    source: inferred from goharbor/harbor#7280

unique:
  - {types: harbor_project, key: name, source: inferred}
  - {types: harbor_registry, key: name, source: inferred}
  - {types: harbor_replication, key: name, source: inferred}
