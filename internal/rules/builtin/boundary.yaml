# Boundary. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [
      boundary_user, boundary_group, boundary_role, boundary_host, boundary_host_static, boundary_host_set,
      boundary_host_set_static, boundary_target, boundary_account_*, boundary_managed_group,
    ]
    effect: soft
    note: Its memberships end with it.
    source: inferred

unique:
  - {types: boundary_scope, key: name, within: scope_id, source: inferred}
  - {types: boundary_user, key: name, within: scope_id, source: inferred}
  - {types: boundary_group, key: name, within: scope_id, source: inferred}
  - {types: boundary_role, key: name, within: scope_id, source: inferred}
  - {types: boundary_target, key: name, within: scope_id, source: inferred}
  - {types: boundary_host_catalog_static, key: name, within: scope_id, source: inferred}
  - {types: boundary_host_static, key: name, within: host_catalog_id, source: inferred}
  - {types: boundary_host_set_static, key: name, within: host_catalog_id, source: inferred}
