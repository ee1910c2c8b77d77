# PostgreSQL. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: postgresql_*
    scope: database
    source: by nature

holds:
  - held: postgresql_role
    by: name
    holders: [postgresql_schema, postgresql_publication]
    paths: owner
    note: The provider hands over a role's objects only in the database that it connects to.
    source: cyrilgdn/terraform-provider-postgresql#435
  - held: postgresql_role
    by: name
    holders: [postgresql_grant, postgresql_default_privileges]
    paths: role
    confidence: inferred
    note: The provider hands over a role's objects only in the database that it connects to.
    source: inferred from cyrilgdn/terraform-provider-postgresql#381
  - held: postgresql_role
    by: name
    holders: postgresql_default_privileges
    paths: owner
    confidence: inferred
    note: The provider hands over a role's objects only in the database that it connects to.
    source: inferred from cyrilgdn/terraform-provider-postgresql#381
  - held: postgresql_role
    by: name
    holders: postgresql_schema
    paths: policy.role
    confidence: inferred
    note: The provider hands over a role's objects only in the database that it connects to.
    source: inferred from cyrilgdn/terraform-provider-postgresql#435
  - held: postgresql_role
    by: name
    holders: postgresql_role
    paths: roles
    effect: detached
    note: Its memberships end with it.
    source: inferred
  - held: postgresql_role
    by: name
    holders: postgresql_grant_role
    paths: [role, grant_role]
    effect: detached
    note: Its memberships end with it.
    source: inferred

  # This covers the owner of a database, which the delete flag below frees by default.
  - held: postgresql_role
    source: docs postgresql_role
  - held: postgresql_schema
    by: name
    holders: [postgresql_extension, postgresql_function]
    paths: schema
    confidence: inferred
    unless: drop_cascade
    source: inferred
  - held: postgresql_server
    by: server_name
    holders: postgresql_user_mapping
    paths: server_name
    confidence: inferred
    unless: drop_cascade
    source: inferred
  - held: postgresql_extension
    by: name
    holders: postgresql_server
    paths: fdw_name
    confidence: inferred
    unless: drop_cascade
    source: inferred
  - held: [postgresql_schema, postgresql_database]
    effect: soft
    note: Its grants go with it.
    source: inferred
  - held: [postgresql_publication, postgresql_grant, postgresql_grant_role, postgresql_default_privileges]
    effect: soft
    source: inferred

delete_flags:
  - types: postgresql_role
    when: {skip_drop_role: "true"}
    effect: kept
    source: docs postgresql_role
  - types: postgresql_role
    when: {skip_reassign_owned: "false"}
    effect: detached
    note: What it owns passes to the provider's user.
    source: docs postgresql_role

unique:
  - {types: postgresql_role, key: name, source: docs postgresql_role}
  - {types: postgresql_database, key: name, source: inferred}
  - {types: [postgresql_replication_slot, postgresql_physical_replication_slot], key: name, source: inferred}
  - {types: postgresql_publication, key: name, within: database, source: inferred}
  - {types: postgresql_subscription, key: name, within: database, source: inferred}
  - {types: postgresql_server, key: server_name, source: inferred}
  - {types: postgresql_user_mapping, key: [server_name, user_name], source: inferred}

  # A second create adopts what is there.
  - {types: postgresql_schema, key: name, within: database, effect: silent, source: inferred}
  - {types: postgresql_extension, key: name, within: database, effect: silent, source: inferred}
  - types: postgresql_grant
    key: [role, database, object_type]
    within: [schema, objects, columns]
    effect: silent
    source: inferred
  - types: postgresql_default_privileges
    key: [role, owner, database, object_type]
    within: schema
    effect: silent
    source: inferred
  - {types: postgresql_grant_role, key: [role, grant_role], effect: silent, source: inferred}

inline:
  - parents: postgresql_role
    attribute: roles
    children: postgresql_grant_role
    link: role
    by: name
    source: inferred

passing_errors:
  - in_use: cannot be dropped because some objects depend on it
    source: cyrilgdn/terraform-provider-postgresql#435
