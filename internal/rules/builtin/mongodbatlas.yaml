# MongoDB Atlas. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: mongodbatlas_*
    scope: project_id
    source: by nature

holds:
  - held: mongodbatlas_custom_db_role
    by: role_name
    holders: mongodbatlas_database_user
    paths: roles.role_name
    error: ATLAS_CUSTOM_ROLE_IN_USE_BY_USERS
    note: Atlas refuses if the user would be left with no role.
    source: mongodb/terraform-provider-mongodbatlas#284
  - held: mongodbatlas_network_container
    by: container_id
    holders: mongodbatlas_network_peering
    paths: container_id
    confidence: inferred
    source: inferred
  - held: mongodbatlas_project
    holders: [mongodbatlas_cluster, mongodbatlas_advanced_cluster]
    paths: project_id
    confidence: inferred
    source: inferred
  - held: mongodbatlas_privatelink_endpoint
    confidence: inferred
    source: inferred

  # The delete succeeds.
  - held: [mongodbatlas_database_user, mongodbatlas_cluster, mongodbatlas_advanced_cluster]
    effect: soft
    source: inferred

unique:
  - {types: [mongodbatlas_cluster, mongodbatlas_advanced_cluster], key: name, within: project_id, source: inferred}
  - {types: mongodbatlas_project, key: name, within: org_id, source: inferred}
  - {types: mongodbatlas_custom_db_role, key: role_name, within: project_id, source: inferred}
  - {types: mongodbatlas_database_user, key: username, within: [project_id, auth_database_name], source: inferred}
  - types: mongodbatlas_project_ip_access_list
    key: [project_id, cidr_block|ip_address]
    effect: silent
    source: inferred

passing_errors:
  - in_use: would leave the following users without a role
    source: mongodb/terraform-provider-mongodbatlas#284
