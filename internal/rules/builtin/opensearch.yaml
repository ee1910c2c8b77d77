# OpenSearch. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: opensearch_component_template
    by: name
    holders: opensearch_composable_index_template
    paths: body
    source: opensearch-project/terraform-provider-opensearch#189
  - held: [opensearch_role, opensearch_user, opensearch_roles_mapping, opensearch_ingest_pipeline]
    effect: soft
    source: inferred

unique:
  - {types: opensearch_index, key: name, source: inferred}
  - {types: opensearch_role, key: role_name, effect: silent, source: inferred}
  - {types: opensearch_roles_mapping, key: role_name, effect: silent, source: inferred}
  - {types: opensearch_user, key: username, effect: silent, source: inferred}
