# Snowflake. docs/rules.md explains the format and the source marks.
version: 1

identifiers: [fully_qualified_name, qualified_name]

holds:
  - held: snowflake_network_rule
    by: fully_qualified_name
    holders: snowflake_network_policy
    paths: [allowed_network_rule_list, blocked_network_rule_list]
    note: Some providers report success, and leave the rule in place.
    source: snowflakedb/terraform-provider-snowflake#2858
  - held: [snowflake_network_rule, snowflake_masking_policy, snowflake_row_access_policy]
    source: snowflakedb/terraform-provider-snowflake#2858, snowflakedb/terraform-provider-snowflake#1116, snowflakedb/terraform-provider-snowflake#3230
  - held: [snowflake_network_policy, snowflake_password_policy, snowflake_authentication_policy]
    confidence: inferred
    source: inferred from snowflakedb/terraform-provider-snowflake#2858

  # These repeat what the server says of the object.
  - held: "*"
    holders: snowflake_*
    paths: [show_output, describe_output, parameters]
    effect: none
    source: by nature

  # The delete succeeds.
  - held: [
      snowflake_role, snowflake_account_role, snowflake_database_role, snowflake_user, snowflake_service_user,
      snowflake_legacy_service_user, snowflake_warehouse, snowflake_resource_monitor, snowflake_table, snowflake_view,
      snowflake_stage, snowflake_file_format,
    ]
    effect: soft
    note: Its grants go with it.
    source: inferred

unique:
  - {types: [snowflake_database, snowflake_shared_database, snowflake_secondary_database], key: name, source: inferred}
  - {types: snowflake_warehouse, key: name, source: inferred}
  - {types: [snowflake_account_role, snowflake_role], key: name, source: inferred}
  - {types: [snowflake_user, snowflake_service_user, snowflake_legacy_service_user], key: name, source: inferred}
  - {types: snowflake_network_policy, key: name, source: inferred}
  - {types: snowflake_resource_monitor, key: name, source: inferred}
  - {types: snowflake_storage_integration, key: name, source: inferred}
  - {types: snowflake_schema, key: name, within: database, source: inferred}
  - {types: snowflake_database_role, key: name, within: database, source: inferred}
  - types: [
      snowflake_table, snowflake_view, snowflake_materialized_view, snowflake_dynamic_table, snowflake_external_table,
    ]
    key: name
    within: [database, schema]
    source: inferred
  - {types: snowflake_network_rule, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_masking_policy, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_row_access_policy, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_password_policy, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_authentication_policy, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_tag, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_stage, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_file_format, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_task, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_pipe, key: name, within: [database, schema], source: inferred}
  - {types: snowflake_sequence, key: name, within: [database, schema], source: inferred}
  - types: snowflake_grant_account_role
    key: [role_name, user_name|parent_role_name]
    effect: silent
    source: inferred

passing_errors:
  - in_use: as it is associated with
    source: snowflakedb/terraform-provider-snowflake#2858

versioned:
  - names: snowflake_role
    versions: other than 2.11.0
    source: unconfirmed
