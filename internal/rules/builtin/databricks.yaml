# Databricks. docs/rules.md explains the format and the source marks.
version: 1

text: [custom_tags, default_tags, spark_conf, spark_env_vars]

providers:
  - types: databricks_*
    scope: catalog_name
    source: by nature

holds:
  - held: databricks_mws_networks
    by: network_id
    holders: databricks_mws_workspaces
    paths: network_id
    error: INVALID_STATE
    source: databricks/terraform-provider-databricks#732, databricks-solutions/technical-services-solutions#38
  - held: databricks_mws_credentials
    by: credentials_id
    holders: databricks_mws_workspaces
    paths: credentials_id
    confidence: inferred
    source: inferred from databricks/terraform-provider-databricks#732
  - held: databricks_mws_storage_configurations
    by: storage_configuration_id
    holders: databricks_mws_workspaces
    paths: storage_configuration_id
    confidence: inferred
    source: inferred from databricks/terraform-provider-databricks#732
  - held: databricks_mws_private_access_settings
    by: private_access_settings_id
    holders: databricks_mws_workspaces
    paths: private_access_settings_id
    confidence: inferred
    source: inferred from databricks/terraform-provider-databricks#732
  - held: databricks_mws_customer_managed_keys
    by: customer_managed_key_id
    holders: databricks_mws_workspaces
    paths: "*customer_managed_key_id"
    confidence: inferred
    source: inferred from databricks/terraform-provider-databricks#732
  - held: databricks_mws_vpc_endpoint
    by: vpc_endpoint_id
    holders: databricks_mws_networks
    paths: vpc_endpoints
    confidence: inferred
    source: inferred from databricks/terraform-provider-databricks#732
  - held: databricks_storage_credential
    by: [id, name]
    holders: databricks_external_location
    paths: credential_name
    unless: force_destroy
    source: databricks/terraform-provider-databricks#4000
  - held: databricks_external_location
    by: url
    holders: [databricks_catalog, databricks_schema]
    paths: storage_root
    unless: force_destroy
    source: databricks/terraform-provider-databricks#2188, databricks/terraform-provider-databricks#3344
  - held: databricks_external_location
    by: url
    holders: databricks_volume
    paths: storage_location
    unless: force_destroy
    source: databricks/terraform-provider-databricks#2188
  - held: databricks_catalog
    by: name
    holders: databricks_schema
    paths: catalog_name
    confidence: inferred
    unless: force_destroy
    source: inferred
  - held: databricks_schema
    by: name
    holders: [databricks_volume, databricks_sql_table]
    paths: schema_name
    confidence: inferred
    unless: force_destroy
    source: inferred

  # The delete succeeds.
  - held: [
      databricks_cluster, databricks_cluster_policy, databricks_instance_pool, databricks_job, databricks_notebook,
      databricks_workspace_file, databricks_dbfs_file, databricks_secret, databricks_secret_scope,
      databricks_sql_endpoint, databricks_group, databricks_user, databricks_service_principal, databricks_token,
    ]
    effect: soft
    source: inferred

unique:
  - {types: databricks_external_location, key: url, source: databricks/terraform-provider-databricks#3344}
  - {types: databricks_catalog, key: name, source: inferred}
  - {types: databricks_storage_credential, key: name, source: inferred}
  - {types: databricks_secret_scope, key: name, source: inferred}
  - {types: databricks_cluster_policy, key: name, source: inferred}
  - {types: databricks_sql_endpoint, key: name, source: inferred}
  - {types: databricks_schema, key: name, within: catalog_name, fold: true, source: inferred}
  - {types: databricks_volume, key: name, within: [catalog_name, schema_name], fold: true, source: inferred}
  - {types: databricks_sql_table, key: name, within: [catalog_name, schema_name], fold: true, source: inferred}
  - {types: databricks_instance_pool, key: instance_pool_name, source: inferred}
  - {types: databricks_group, key: display_name, silent_if: force, source: inferred}
  - {types: databricks_user, key: user_name, fold: true, silent_if: force, source: inferred}
  - {types: databricks_secret, key: [scope, key], effect: silent, source: inferred}
  - {types: databricks_notebook, key: path, effect: silent, source: inferred}
  - {types: databricks_workspace_file, key: path, effect: silent, source: inferred}
  - {types: databricks_group_member, key: [group_id, member_id], effect: silent, source: inferred}
  - {types: [databricks_cluster, databricks_job], effect: none, source: inferred}
  - {types: databricks_mws_networks, effect: none, source: databricks-solutions/technical-services-solutions#38}

passing_errors:
  - in_use: is being used by active workspace
    source: databricks-solutions/technical-services-solutions#38
