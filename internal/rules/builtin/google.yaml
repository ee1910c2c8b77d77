# Google Cloud. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: google_*
    scope: [project, region, zone]
    compare_from: projects/
    source: by nature

text: [source_contents, substitutions, env_variables, build_environment_variables, airflow_config_overrides]

kinds:
  - id: google/observers
    types: [
      google_*_iam_member, google_*_iam_binding, google_*_iam_policy, google_*_iam_audit_config, google_bigquery_dataset_access,
      google_storage_*_acl, google_storage_*_access_control, google_monitoring_alert_policy, google_monitoring_dashboard,
      google_monitoring_uptime_check_config, google_monitoring_slo, google_logging_*_sink, google_logging_*_exclusion,
      google_logging_metric, google_billing_budget, google_dns_record_set, google_dns_response_policy_rule,
      google_secret_manager_*secret_version, google_parameter_manager_*_version, google_storage_bucket_object,
      google_compute_project_metadata*, google_compute_*instance_template, google_cloud_scheduler_job, google_workflows_workflow,
      google_org_policy_policy, google_*organization_policy, google_network_management_*, google_cloud_asset_*, google_scc_*,
    ]
    what: a grant, a setting or a watcher
    observer: true
    source: inferred

delete_flags:
  - {types: google_project_service, when: {disable_on_destroy: "false"}, effect: kept, note: The service stays enabled., source: schema of 7.33.0}
  - {types: google_app_engine_*_app_version, when: {noop_on_destroy: "true"}, effect: kept, source: schema of 7.33.0}
  - {types: google_secret_manager_*secret_version, when: {deletion_policy: DISABLE}, effect: kept, note: The version is only disabled., source: schema of 7.33.0}
  - {types: google_bigquery_dataset, when: {delete_contents_on_destroy: "true"}, effect: detached, note: Its tables are deleted with it., source: schema of 7.33.0}
  - {types: [google_alloydb_cluster, google_netapp_volume], when: {deletion_policy: FORCE}, effect: detached, note: Its children are deleted with it., source: schema of 7.33.0}

holds:
  # Attributes that only report an attachment, or an origin.
  - held: google_compute_*
    holders: [google_compute_address, google_compute_disk, google_compute_region_disk, google_network_connectivity_internal_range]
    paths: users
    effect: none
    source: schema of 7.33.0
  - {held: google_compute_*, holders: google_compute_service_attachment, paths: connected_endpoints, effect: none, source: schema of 7.33.0}
  - {held: google_compute_*, holders: google_compute_network_attachment, paths: connection_endpoints, effect: none, source: schema of 7.33.0}
  - {held: google_compute_*, holders: google_network_connectivity_hub, paths: routing_vpcs, effect: none, source: schema of 7.33.0}
  - {held: google_*, holders: google_compute_instance*, paths: metadata, effect: none, source: by nature}
  - held: [google_compute_image, google_compute_snapshot, google_compute_disk]
    holders: [google_compute_disk, google_compute_image, google_compute_snapshot]
    paths: "source_*"
    effect: none
    note: A copy does not need what it came from.
    source: API compute.disks.delete
  - held: [google_compute_image, google_compute_snapshot]
    holders: google_compute_disk
    paths: [image, snapshot]
    effect: none
    note: A copy does not need what it came from.
    source: unconfirmed

  # Load balancing.
  - held: [google_compute_backend_service, google_compute_region_backend_service, google_compute_backend_bucket]
    by: [id, self_link, name]
    holders: google_compute_*url_map
    paths: ["**.default_service", path_matcher.**.service, "**.backend_service", "**.error_service"]
    error: resourceInUseByAnotherResource
    source: google#4543, google#8284, tf#21766
  - held: [google_compute_instance_group, google_compute_*network_endpoint_group]
    by: [id, self_link, name]
    holders: google_compute_*backend_service
    paths: backend.group
    error: resourceInUseByAnotherResource
    source: google#6376, google#1853, google#20206
  - held: google_compute_*instance_group_manager
    by: instance_group
    holders: google_compute_*backend_service
    paths: backend.group
    error: resourceInUseByAnotherResource
    source: google#6376, API compute.instanceGroupManagers.delete
  - held: google_container_node_pool
    by: [managed_instance_group_urls, instance_group_urls]
    holders: google_compute_*backend_service
    paths: backend.group
    error: resourceInUseByAnotherResource
    source: google#3838
  - held: google_compute_*health_check
    by: [id, self_link, name]
    holders: google_compute_*
    paths: [health_checks, auto_healing_policies.health_check]
    error: resourceInUseByAnotherResource
    source: google#1883, genevieve/leftovers#19
  - held: google_compute_*ssl_certificate
    by: [id, self_link, name]
    holders: google_compute_*_proxy
    paths: ssl_certificates
    error: resourceInUseByAnotherResource
    source: google#3748, google#6147, google#5356
  - held: google_compute_*ssl_policy
    by: [id, self_link, name]
    holders: google_compute_*_proxy
    paths: ssl_policy
    error: resourceInUseByAnotherResource
    source: API compute.sslPolicies.delete
  - held: [google_compute_security_policy, google_compute_region_security_policy]
    by: [id, self_link, name]
    holders: google_compute_*backend_*
    paths: [security_policy, edge_security_policy]
    error: resourceInUseByAnotherResource
    source: GoogleCloudPlatform/terraform-google-cloud-armor#59, sourcegraph/sourcegraph-public-snapshot#60367
  - held: [google_compute_security_policy, google_compute_region_security_policy]
    by: name
    holders: google_compute_*security_policy_rule
    paths: security_policy
    effect: detached
    note: The rule is deleted with its policy.
    source: inferred
  - held: google_compute_*url_map
    by: [id, self_link, name]
    holders: google_compute_*_proxy
    paths: url_map
    error: resourceInUseByAnotherResource
    source: terraform-google-modules/terraform-google-lb-http#213
  - held: [google_compute_*target_*, google_compute_*backend_service]
    holders: google_compute_*
    paths: [target, backend_service, target_pools, backup_pool]
    error: resourceInUseByAnotherResource
    source: google#16963, GoogleCloudPlatform/cloud-foundation-toolkit#491, JeffGiroux/f5_terraform#57
  - held: google_compute_forwarding_rule
    holders: google_compute_*
    paths: [target_service, next_hop_ilb, collector_ilb.url]
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: google_compute_*network_endpoint_group
    by: [id, name]
    holders: google_compute_*network_endpoint*
    paths: "*network_endpoint_group"
    effect: detached
    note: The endpoint is deleted with its group.
    source: API compute.networkEndpointGroups.delete

  # Certificate Manager.
  - held: google_certificate_manager_certificate
    holders: google_*
    paths: [certificates, certificate_manager_certificates, certificate_urls, edge_ssl_certificates]
    source: tf#32136, google#19855
  - held: google_certificate_manager_certificate_map
    by: [id, name]
    holders: google_certificate_manager_certificate_map_entry
    paths: map
    source: API certificatemanager.certificateMaps.delete

  # Networks and addresses. A template, a zone or a peer only names a network.
  - held: [google_compute_network, google_compute_subnetwork]
    by: [id, self_link, name]
    holders: google_compute_*instance_template
    paths: network_interface
    effect: soft
    note: Later launches fail.
    source: inferred
  - {held: google_compute_subnetwork, by: [id, name], holders: google_compute_subnetwork_iam_*, paths: subnetwork, effect: detached, source: inferred}
  - held: google_compute_network
    by: [id, self_link, name]
    holders: google_compute_*
    paths: [network, network_interface.network]
    error: resourceInUseByAnotherResource
    source: google#9812, GoogleCloudPlatform/terraform-google-three-tier-web-app#167
  - held: google_compute_subnetwork
    by: [id, self_link, name]
    holders: google_compute_router_nat
    paths: subnetwork.name
    error: resourceInUseByAnotherResource
    source: google#26776, google#28572
  - held: google_compute_subnetwork
    by: [id, self_link, name]
    holders: google_*
    paths: [
      subnetwork, subnetworks, nat_subnets, subnet.name, "network_interface*.subnetwork", "**.network_interfaces.subnetwork",
      "**.additional_ip_ranges_config.subnetwork", "*config.*_config.subnetwork",
    ]
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred from GoogleCloudPlatform/cloud-foundation-fabric#2867
  - held: google_compute_network
    holders: google_*
    paths: [network, authorized_network, attachment_target, "**.private_network", linked_vpc_network.uri]
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: google_compute_address
    by: [id, self_link, name]
    holders: google_compute_router_nat*
    paths: [nat_ips, drain_nat_ips, "rules.action.source_nat_*_ips"]
    error: resourceInUseByAnotherResource
    source: google#6812, google#12748, google#26776
  - held: [google_compute_address, google_compute_global_address]
    by: [id, self_link, address]
    holders: [google_compute_instance, google_compute_instance_from_template]
    paths: [network_interface.access_config.nat_ip, network_interface.network_ip]
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: [google_compute_address, google_compute_global_address]
    by: [id, self_link, address, name]
    holders: google_compute_*forwarding_rule
    paths: ip_address
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred from google#16870
  - held: google_compute_global_address
    by: name
    holders: google_service_networking_connection
    paths: reserved_peering_ranges
    confidence: inferred
    source: inferred
  - held: google_compute_router
    by: [id, self_link, name]
    holders: [google_compute_vpn_tunnel, google_compute_interconnect_attachment]
    paths: router
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: google_compute_router
    by: name
    holders: google_compute_router_*
    paths: router
    effect: detached
    note: It is a part of the router, and is deleted with it.
    source: inferred
  - {held: google_compute_router_interface, by: name, holders: google_compute_router_peer, paths: interface, confidence: inferred, source: inferred}
  - {held: google_compute_router_route_policy, by: name, holders: google_compute_router_peer, paths: "*port_policies", confidence: inferred, source: inferred}
  - held: google_compute_*firewall_policy
    by: [id, name]
    holders: google_compute_*firewall_policy_rule
    paths: firewall_policy
    effect: detached
    note: The rule is deleted with its policy.
    source: inferred
  - held: google_dns_managed_zone
    by: name
    holders: google_dns_record_set
    paths: managed_zone
    unless: force_destroy
    error: containerNotEmpty
    source: google#1616, google#1572
  - held: google_dns_response_policy
    by: response_policy_name
    holders: google_dns_response_policy_rule
    paths: response_policy
    source: API dns.responsePolicies.delete

  # Machines and disks.
  - held: google_compute_*instance_template
    by: [id, self_link, name]
    holders: google_compute_*instance_group_manager
    paths: version.instance_template
    error: resourceInUseByAnotherResource
    source: google#1601, google#10365, google#6277
  - held: google_compute_*instance_group_manager
    holders: google_compute_*autoscaler
    paths: target
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: google_compute_resource_policy
    by: [id, self_link, name]
    holders: google_compute_*resource_policy_attachment
    paths: name
    error: resourceInUseByAnotherResource
    source: google#9435, google#10385
  - held: google_compute_resource_policy
    by: [id, self_link, name]
    holders: [google_compute_instance, google_compute_instance_from_template]
    paths: "**.resource_policies"
    error: resourceInUseByAnotherResource
    source: google#12579
  - held: [google_compute_disk, google_compute_region_disk]
    by: [id, self_link, name]
    holders: google_compute_*
    paths: [attached_disk.source, boot_disk.source, disk]
    effect: detached
    note: The disk is detached from the instance.
    source: code google_compute_disk, google#18413
  - held: google_compute_instance*
    holders: [google_compute_instance_group, google_compute_target_pool]
    paths: instances
    effect: detached
    note: The instance stops getting traffic.
    source: unconfirmed
  - held: google_dataproc_autoscaling_policy
    by: [id, name]
    holders: google_dataproc_cluster
    paths: cluster_config.autoscaling_config.policy_uri
    source: API dataproc.autoscalingPolicies.delete

  # Monitoring. A policy names checks and metrics in its filters and queries.
  - held: google_monitoring_notification_channel
    by: [id, name]
    holders: google_monitoring_alert_policy
    paths: [notification_channels, alert_strategy]
    unless: force_delete
    source: google#10337, API monitoring.notificationChannels.delete
  - held: google_monitoring_uptime_check_config
    by: uptime_check_id
    holders: google_monitoring_alert_policy
    paths: [conditions.*.filter, conditions.*.query]
    source: google#10176, google#19789, API monitoring.uptimeCheckConfigs.delete
  - held: google_monitoring_metric_descriptor
    by: type
    holders: google_monitoring_alert_policy
    paths: ["conditions.*.*filter", conditions.*.query]
    source: google#13179
  - held: google_logging_metric
    by: name
    holders: google_monitoring_alert_policy
    paths: ["conditions.*.*filter", conditions.*.query]
    confidence: inferred
    source: inferred from pulumi/pulumi-google-native#848
  - held: [google_monitoring_slo, google_monitoring_group]
    by: [id, name]
    holders: google_monitoring_*
    paths: [conditions.*.filter, parent_name, resource_group.group_id]
    confidence: inferred
    source: inferred

  # Organisation, access and tags.
  - held: google_access_context_manager_access_level
    by: [id, name]
    holders: google_access_context_manager_*
    paths: ["**.*access_levels", "**.sources.access_level"]
    source: tf#27302, google#7969
  - held: google_folder
    by: [id, name, folder_id]
    holders: google_project
    paths: folder_id
    source: API cloudresourcemanager.folders.delete
  - {held: google_folder, by: [id, name], holders: google_folder, paths: parent, source: API cloudresourcemanager.folders.delete}
  - {held: google_tags_tag_key, holders: google_tags_tag_value, paths: parent, source: API cloudresourcemanager.tagKeys.delete}
  - held: google_tags_tag_value
    by: [id, namespaced_name]
    holders: google_tags_*binding
    paths: tag_value
    source: API cloudresourcemanager.tagValues.delete
  - held: google_tags_tag_value
    by: [id, short_name]
    holders: google_*
    paths: ["**.resource_manager_tags", resource_tags]
    confidence: inferred
    source: inferred from google#19362
  - {held: google_project, by: [id, number, project_id], holders: google_resource_manager_lien, paths: parent, confidence: inferred, source: inferred}
  - held: google_service_account
    by: [email, member]
    holders: google_*_iam_*
    paths: [member, members]
    effect: detached
    note: A new account of the same name does not inherit the grant.
    source: inferred

  # A grant goes with its object, and a replacement of the same name starts without it.
  - {held: google_cloud_run_*, by: [id, name], holders: google_cloud_run_*_iam_*, paths: [name, service], effect: detached, source: google#18831}
  - {held: google_cloudfunctions*_function, by: [id, name], holders: google_cloudfunctions*_iam_*, paths: cloud_function, effect: detached, source: inferred}
  - {held: google_storage_bucket, by: name, holders: google_storage_bucket_iam_*, paths: bucket, effect: detached, source: inferred}
  - {held: google_pubsub_topic, by: [id, name], holders: google_pubsub_topic_iam_*, paths: topic, effect: detached, source: inferred}
  - {held: google_pubsub_subscription, by: [id, name], holders: google_pubsub_subscription_iam_*, paths: subscription, effect: detached, source: inferred}
  - {held: google_secret_manager_secret, by: [id, secret_id], holders: google_secret_manager_secret_iam_*, paths: secret_id, effect: detached, source: inferred}

  # Data and applications.
  - held: google_bigquery_dataset
    by: dataset_id
    holders: google_bigquery_table
    paths: dataset_id
    unless: delete_contents_on_destroy
    error: resourceInUse
    source: google#6688, API bigquery.datasets.delete
  - held: google_storage_bucket
    by: name
    holders: google_storage_bucket_object
    paths: bucket
    unless: force_destroy
    source: GoogleCloudPlatform/bank-of-anthos#2350
  - held: google_sql_database_instance
    by: name
    holders: google_sql_database_instance
    paths: master_instance_name
    note: An instance with replicas cannot be deleted.
    source: Cloud SQL's page on deleting instances
  - held: google_sql_database_instance
    by: name
    holders: [google_sql_database, google_sql_user, google_sql_ssl_cert]
    paths: instance
    effect: detached
    note: It is deleted with the instance.
    source: inferred
  - held: google_container_cluster
    by: [id, name]
    holders: google_container_node_pool
    paths: cluster
    effect: detached
    note: The pool is deleted with the cluster.
    source: API container.clusters.delete
  - held: google_pubsub_topic
    by: [id, name]
    holders: google_pubsub_subscription
    paths: topic
    effect: detached
    note: The subscription stays and gets no messages, not even from a new topic of the same name.
    source: unconfirmed
  - {held: google_firebaserules_ruleset, by: [id, name], holders: google_firebaserules_release, paths: ruleset_name, source: API firebaserules.rulesets.delete}
  - {held: google_api_gateway_api_config, by: [id, name], holders: google_api_gateway_gateway, paths: api_config, source: "google#8532, google#7724"}
  - held: google_app_engine_*_app_version
    by: version_id
    holders: google_app_engine_service_split_traffic
    paths: split.allocations
    confidence: inferred
    source: inferred

  # These refuse, whatever refers to them.
  - held: [
      google_compute_*url_map, google_compute_*target_*, google_compute_*backend_service, google_compute_backend_bucket,
      google_compute_*health_*, google_compute_*ssl_*, google_compute_*security_policy, google_compute_*firewall_policy,
      google_compute_*firewall_policy_with_rules, google_compute_*vpn_gateway, google_compute_vpn_tunnel, google_compute_interconnect*,
      google_compute_*network_endpoint_group, google_compute_resource_policy, google_compute_network_attachment,
      google_compute_node_template, google_compute_node_group, google_compute_storage_pool, google_compute_public_*_prefix,
    ]
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: [
      google_certificate_manager_certificate, google_certificate_manager_certificate_map, google_certificate_manager_dns_authorization,
      google_certificate_manager_*_config, google_network_security_address_group, google_network_security_*_policy,
      google_network_security_security_profile*, google_network_security_url_lists, google_network_security_firewall_endpoint,
      google_network_security_backend_authentication_config, google_network_security_*_group, google_network_services_mesh,
      google_network_services_gateway, google_network_services_edge_cache_origin, google_network_services_edge_cache_keyset,
      google_network_services_wasm_plugin, google_network_services_authz_extension, google_network_connectivity_hub,
      google_network_connectivity_internal_range, google_network_connectivity_service_connection_policy,
      google_tags_tag_value, google_org_policy_custom_constraint, google_iam_principal_access_boundary_policy,
      google_privateca_ca_pool, google_alloydb_cluster, google_netapp_storage_pool, google_netapp_backup_*, google_netapp_kmsconfig,
      google_netapp_active_directory, google_backup_dr_backup_plan, google_backup_dr_backup_vault, google_bigquery_reservation,
      google_pubsub_lite_reservation, google_spanner_instance_config, google_data*_connection_profile, google_data*_private_connection,
      google_vertex_ai_index, google_vertex_ai_index_endpoint, google_vertex_ai_featurestore, google_vertex_ai_feature_online_store,
      google_cloudbuildv2_connection, google_gke_hub_scope, google_api_gateway_api, google_apigee_environment, google_apigee_envgroup,
      google_apigee_instance, google_apigee_api_product, google_apigee_env_keystore, google_apigee_env_references,
      google_apigee_keystores_*, google_apigee_target_server, google_dialogflow_cx_entity_type, google_dialogflow_cx_intent,
      google_dialogflow_cx_webhook, google_dialogflow_cx_flow, google_dialogflow_cx_page, google_dialogflow_cx_version,
      google_discovery_engine_data_store, google_eventarc_channel, google_eventarc_message_bus, google_securityposture_posture,
    ]
    confidence: inferred
    source: inferred
  - held: [
      google_dataplex_lake, google_dataplex_zone, google_dataplex_glossary, google_apigee_api, google_apigee_sharedflow,
      google_workstations_workstation_cluster, google_workstations_workstation_config,
    ]
    source: API delete of each

  # The delete succeeds. Outside Compute Engine, Google seldom checks a reference.
  - held: [
      google_service_account*, google_*_iam_custom_role, google_iam_work*_pool*, google_cloud_identity_*, google_kms_*,
      google_secret_manager_*, google_apikeys_key, google_storage_hmac_key, google_iap_client, google_sql_ssl_cert,
      google_*_iam_member, google_*_iam_binding, google_*_iam_policy,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: API iam.roles.delete, iam.serviceAccounts.delete; inferred for the rest
  - held: [
      google_compute_image, google_compute_*snapshot, google_compute_*instance_template, google_storage_bucket_object,
      google_artifact_registry_repository, google_sourcerepo_repository, google_pubsub_schema,
    ]
    effect: soft
    note: What was made from it stays, and nothing more can be made.
    source: inferred
  - held: google_vpc_access_connector
    effect: soft
    note: Functions and services that use it lose their way into the network.
    source: firebase/firebase-tools#3968
  - held: [
      google_storage_bucket, google_storage_notification, google_pubsub_topic, google_pubsub_subscription, google_cloud_tasks_queue,
      google_cloud_scheduler_job, google_workflows_workflow, google_eventarc_trigger, google_cloud_run_*, google_cloudfunctions*,
      google_cloudbuild_trigger, google_cloudbuild_worker_pool, google_clouddeploy_target, google_container_*, google_composer_environment,
      google_bigquery_dataset, google_bigquery_table, google_bigquery_routine, google_bigquery_connection, google_bigtable_table,
      google_data_catalog_*, google_sql_database*, google_sql_user, google_spanner_database, google_firestore_*, google_redis_instance,
      google_memcache_instance, google_filestore_instance, google_dns_record_set, google_service_directory_*,
      google_logging_*_sink, google_logging_*_bucket_config, google_monitoring_alert_policy, google_monitoring_dashboard,
      google_compute_instance, google_compute_instance_from_template, google_compute_firewall, google_compute_route,
      google_compute_service_attachment, google_project_service,
    ]
    effect: soft
    note: What points at it stays, and reaches nothing.
    source: inferred
  # These are held only on the paths above. Elsewhere a value is a copy of a name or an address.
  - held: [
      google_project, google_folder, google_compute_network, google_compute_subnetwork, google_compute_address,
      google_compute_global_address, google_compute_*forwarding_rule, google_dns_managed_zone, google_logging_metric,
      google_monitoring_notification_channel,
    ]
    effect: soft
    source: inferred

indirect:
  - held: google_service_networking_connection
    holders: google_sql_database_instance
    equal:
      - {holder: settings.ip_configuration.private_network, held: network}
    survivors: true
    staged: true
    error: error code 9
    note: A producer service still uses the connection.
    source: google#16275, google#18834
  - held: google_service_networking_connection
    holders: google_sql_database_instance
    equal:
      - {holder: settings.ip_configuration.private_network > google_compute_network.id > name, held: network}
    survivors: true
    staged: true
    error: error code 9
    note: A producer service still uses the connection.
    source: google#16275, google#18834
  - held: google_service_networking_connection
    holders: google_redis_instance
    when: {connect_mode: PRIVATE_SERVICE_ACCESS}
    equal:
      - {holder: authorized_network, held: network}
    survivors: true
    staged: true
    error: error code 9
    note: A producer service still uses the connection.
    source: google#19908
  - held: google_service_networking_connection
    holders: google_alloydb_cluster
    equal:
      - {holder: network_config.network, held: network}
    survivors: true
    error: error code 9
    note: A producer service still uses the connection.
    source: inferred from google#19908
  # Only PostgreSQL spells its character set in capitals.
  - held: google_sql_user
    holders: google_sql_database
    when: {charset: UTF8}
    equal:
      - {holder: instance, held: instance}
    staged: true
    note: PostgreSQL cannot drop a role that owns anything in a database.
    source: google#3820, google#4299, terraform-google-modules/terraform-google-sql-db#323

logins:
  - types: google_container_node_pool
    targets: google_container_cluster
    link: cluster
    by: [id, name]
    note: Without nodes, the cluster cannot finish deleting a namespace.
    source: tf#20855

unique:
  # Provider 7.33.0 takes a prefix of 54 characters, and shortens its suffix to fit; 37 leaves room for the whole suffix.
  - types: google_compute_*instance_template
    key: name
    within_id: true
    prefix: name_prefix
    prefix_max: 37
    error: alreadyExists
    source: google#1601, google#216
  - types: google_compute_region_ssl_certificate
    key: name
    within_id: true
    prefix: name_prefix
    prefix_max: 37
    error: alreadyExists
    source: google#1601, google#216
  - types: google_compute_ssl_certificate
    key: name
    within_id: true
    prefix: name_prefix
    prefix_max: 37
    error: alreadyExists
    source: google#1601, google#216
  - {types: google_workflows_workflow, key: name, within_id: true, prefix: name_prefix, prefix_max: 37, source: inferred}
  - {types: google_container_node_pool, key: name, within: cluster, within_id: true, prefix: name_prefix, prefix_max: 14, source: inferred}
  - {types: google_api_gateway_api_config, key: [api, api_config_id], within: project, prefix: api_config_id_prefix, prefix_max: 37, source: google#7724}

  # Grants and settings. The create succeeds, and the old delete then removes both.
  - types: google_*_iam_member
    key: [role, member]
    within: &grant [
      project, location, region, zone, folder, org_id, billing_account_id, name, bucket, topic, subscription, secret_id,
      service_account_id, crypto_key_id, key_ring_id, dataset_id, table_id, repository, service, cloud_function, subnetwork,
      instance, instance_name, database, web_backend_service, condition.title, condition.expression,
    ]
    within_id: true
    effect: silent
    source: inferred
  - {types: google_*_iam_binding, key: role, within: *grant, within_id: true, effect: silent, source: inferred}
  - {types: google_project_iam_policy, key: project, effect: silent, source: inferred}
  - {types: google_project_iam_audit_config, key: [project, service], effect: silent, source: inferred}
  - {types: google_project_service, key: service, within: project, effect: silent, source: inferred}
  - {types: google_project_organization_policy, key: [project, constraint], effect: silent, source: inferred}
  - {types: google_storage_bucket_object, key: [bucket, name], effect: silent, source: inferred}
  - {types: google_dns_record_set, key: [managed_zone, name, type], within: project, fold: true, effect: silent, source: code google_dns_record_set}

  # The name stays taken. A Cloud SQL instance's no longer does, and the provider undeletes a custom role.
  - {types: google_project, key: project_id, worldwide: true, reserved: for good, source: inferred}
  - {types: google_kms_key_ring, key: [name, location], within: project, reserved: "for good, since the provider deletes no key ring", source: sethvargo/vault-on-gke#46}
  - {types: google_kms_crypto_key, key: [name, key_ring], reserved: "for good, since the provider only destroys the key's versions", source: google#7067}
  - {types: google_privateca_ca_pool, key: [name, location], within: project, reserved: for good, source: inferred}
  - {types: google_cloud_tasks_queue, key: [name, location], within: project, reserved: for some days after the delete, source: m-lab/etl#556}
  - {types: google_apikeys_key, key: name, within: project, reserved: for 30 days after the delete, source: inferred}
  - {types: google_endpoints_service, key: service_name, worldwide: true, reserved: for 30 days after the delete, source: inferred}
  - types: google_iam_workload_identity_pool
    key: workload_identity_pool_id
    within: project
    reserved: for 30 days after the delete
    source: google#14191, API iam.workloadIdentityPools.delete
  - types: google_iam_workload_identity_pool_provider
    key: [workload_identity_pool_id, workload_identity_pool_provider_id]
    within: project
    reserved: for 30 days after the delete
    source: google#14805
  - {types: google_iam_workforce_pool, key: workforce_pool_id, worldwide: true, reserved: for 30 days after the delete, source: API iam.workforcePools.delete}
  - {types: google_iam_workforce_pool_provider, key: [workforce_pool_id, provider_id], reserved: for 30 days after the delete, source: API iam.providers.delete}
  - types: google_*_iam_custom_role
    key: role_id
    within: [project, org_id]
    note: The provider undeletes a role for 7 days; then its id is taken for 30 more.
    source: google#1681, cloudspannerecosystem/autoscaler#115
  - {types: google_apigee_organization, key: project_id, reserved: for up to 7 days after a paid organisation is deleted, source: API apigee.organizations.delete}
  - {types: google_sql_database_instance, key: name, within: project, error: instanceAlreadyExists, source: Cloud SQL's page on deleting instances}

  # Compute Engine.
  - types: [google_compute_instance, google_compute_instance_from_template]
    key: name|network_interface.access_config.nat_ip
    within_id: true
    source: google#15966, google#1183
  - {types: google_compute_subnetwork, key: name, within_id: true, error: alreadyExists, source: google#15966}
  - types: google_compute_subnetwork
    key: network
    within: project
    overlap: ip_cidr_range
    error: Invalid IPCidrRange
    source: terraform-google-modules/terraform-google-network#20
  - {types: google_vpc_access_connector, key: network, within: project, overlap: ip_cidr_range, source: inferred}
  - {types: google_compute_network_peering, key: [network, name], source: inferred}
  - {types: google_compute_*_policy_rule, key: [firewall_policy|security_policy|policy_id, priority], within: [project, region], source: inferred}
  - {types: google_compute_*firewall_policy_association, key: attachment_target, within: region, source: inferred}
  - {types: google_compute_firewall_policy, key: [parent, short_name], source: inferred}
  - {types: google_compute_*resource_policy_attachment, key: [name, disk|instance], within: [project, zone, region], source: inferred}
  - {types: google_compute_*_signed_url_key, key: [name, backend_service|backend_bucket], within: project, source: inferred}
  - {types: google_compute_project_metadata_item, key: key, within: project, source: inferred}
  - {types: google_compute_shared_vpc_service_project, key: service_project, source: inferred}
  - {types: google_service_networking_connection, key: [network, service], source: inferred}

  # Other services.
  - {types: google_storage_bucket, key: name, worldwide: true, source: by nature}
  - {types: google_service_account, key: account_id, within: project, silent_if: create_ignore_already_exists, error: alreadyExists, source: schema of 7.33.0}
  - {types: google_sql_database, key: [instance, name], within: project, source: inferred}
  - {types: google_sql_user, key: [instance, name], within: [project, host], source: inferred}
  - {types: google_bigquery_dataset, key: dataset_id, within: project, source: API bigquery.datasets.delete}
  - {types: google_bigquery_table, key: [dataset_id, table_id], within: project, source: inferred}
  - {types: google_secret_manager_*secret, key: secret_id, within: [project, location], source: inferred}
  - {types: google_artifact_registry_repository, key: repository_id, within: [project, location], source: inferred}
  - {types: [google_cloud_run_service, google_cloud_run_v2_service], key: [name, location], within: project, source: inferred}
  - {types: google_certificate_manager_certificate_map_entry, key: [map, name|hostname], within: project, source: inferred}
  - {types: google_access_context_manager_access_level, key: name, source: by nature}
  - {types: google_apigee_instance, key: [org_id, name|location], note: A region has one instance., source: google#10969}
  - {types: google_folder, key: [parent, display_name], source: inferred}
  - {types: google_tags_tag_key, key: [parent, short_name], source: inferred}
  - {types: google_tags_tag_value, key: [parent, short_name], source: inferred}
  - {types: google_tags_*binding, key: [parent, tag_value], source: google#29346}
  - {types: google_monitoring_metric_descriptor, key: type, within: project, effect: silent, source: inferred}
  - {types: google_logging_metric, key: name, within: project, source: inferred}
  - {types: google_logging_project_sink, key: name, within: project, source: inferred}
  - {types: google_cloudbuild_trigger, key: name, within: [project, location], source: inferred}
  - {types: google_dns_policy, key: name|networks.network_url, within: project, note: A network has one server policy., source: inferred}

  # Names may repeat: the service chooses the id, or name is another object's.
  - types: [
      google_monitoring_alert_policy, google_monitoring_notification_channel, google_monitoring_uptime_check_config,
      google_monitoring_dashboard, google_monitoring_group, google_billing_budget, google_firebaserules_ruleset,
      google_service_account_key, google_secret_manager_*secret_version, google_storage_notification, google_storage_hmac_key,
      google_vertex_ai_index, google_vertex_ai_index_endpoint, google_*_iam_policy, google_compute_instance_group_named_port,
    ]
    effect: none
    source: schema of 7.33.0
  - types: [
      google_compute_*, google_certificate_manager_*, google_network_security_*, google_network_services_*, google_pubsub_*,
      google_container_cluster*, google_cloud_run_v2_*, google_cloudfunctions*, google_cloud_scheduler_*, google_dns_managed_*,
      google_redis_*, google_vpc_access_*, google_eventarc_trigger*,
    ]
    key: name
    within_id: true
    error: alreadyExists
    source: google#15966; inferred outside Compute Engine

slow:
  - holders: google_cloud_run_v2_service
    held: google_compute_subnetwork
    delay: 1 to 2 hours later
    note: The provider waits 20 minutes; delete the subnetwork in a later change.
    source: GoogleCloudPlatform/cloud-foundation-fabric#2867, code google_compute_subnetwork
  - holders: google_sql_database_instance
    held: google_service_networking_connection
    delay: up to days later
    note: The connection's deletion_policy can abandon it instead.
    source: google#19908, terraform-google-modules/terraform-google-sql-db#585; the delay is unconfirmed

inline:
  - parents: google_compute_instance
    attribute: attached_disk
    children: google_compute_attached_disk
    link: instance
    by: [id, self_link, name]
    source: docs google_compute_attached_disk
  - parents: google_compute_router_nat
    attribute: nat_ips
    children: google_compute_router_nat_address
    link: router_nat
    by: name
    same: router
    source: docs google_compute_router_nat_address

  # A policy claims every grant on its object, and a binding every grant of its role.
  - parents: google_project_iam_policy
    children: [google_project_iam_binding, google_project_iam_member]
    link: project
    by: project
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_project_iam_binding
    children: google_project_iam_member
    link: project
    by: project
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_folder_iam_policy
    children: [google_folder_iam_binding, google_folder_iam_member]
    link: folder
    by: folder
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_folder_iam_binding
    children: google_folder_iam_member
    link: folder
    by: folder
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_organization_iam_policy
    children: [google_organization_iam_binding, google_organization_iam_member]
    link: org_id
    by: org_id
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_organization_iam_binding
    children: google_organization_iam_member
    link: org_id
    by: org_id
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_service_account_iam_policy
    children: [google_service_account_iam_binding, google_service_account_iam_member]
    link: service_account_id
    by: service_account_id
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_service_account_iam_binding
    children: google_service_account_iam_member
    link: service_account_id
    by: service_account_id
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_storage_bucket_iam_policy
    children: [google_storage_bucket_iam_binding, google_storage_bucket_iam_member]
    link: bucket
    by: bucket
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_storage_bucket_iam_binding
    children: google_storage_bucket_iam_member
    link: bucket
    by: bucket
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_pubsub_topic_iam_policy
    children: [google_pubsub_topic_iam_binding, google_pubsub_topic_iam_member]
    link: topic
    by: topic
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_pubsub_topic_iam_binding
    children: google_pubsub_topic_iam_member
    link: topic
    by: topic
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_secret_manager_secret_iam_policy
    children: [google_secret_manager_secret_iam_binding, google_secret_manager_secret_iam_member]
    link: secret_id
    by: secret_id
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_secret_manager_secret_iam_binding
    children: google_secret_manager_secret_iam_member
    link: secret_id
    by: secret_id
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_kms_crypto_key_iam_policy
    children: [google_kms_crypto_key_iam_binding, google_kms_crypto_key_iam_member]
    link: crypto_key_id
    by: crypto_key_id
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_kms_crypto_key_iam_binding
    children: google_kms_crypto_key_iam_member
    link: crypto_key_id
    by: crypto_key_id
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_bigquery_dataset_iam_policy
    children: [google_bigquery_dataset_iam_binding, google_bigquery_dataset_iam_member]
    link: dataset_id
    by: dataset_id
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_bigquery_dataset_iam_binding
    children: google_bigquery_dataset_iam_member
    link: dataset_id
    by: dataset_id
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_compute_disk_iam_policy
    children: [google_compute_disk_iam_binding, google_compute_disk_iam_member]
    link: name
    by: name
    source: docs google_compute_disk_iam_policy and its siblings
  - parents: google_compute_disk_iam_binding
    children: google_compute_disk_iam_member
    link: name
    by: name
    same: [role, condition.title]
    source: docs google_compute_disk_iam_policy and its siblings

permissions:
  - types: google_compute_firewall
    direction_from: direction
    group: network
    when: {disabled: "false"}
    services: allow
    protocol: protocol
    ports: ports
    peers: [source_ranges, source_tags, source_service_accounts]
    outbound_peers: destination_ranges
    defaults: {direction: INGRESS, source_ranges: 0.0.0.0/0, destination_ranges: 0.0.0.0/0}
    holders: [google_compute_instance, google_compute_instance_from_template, google_compute_instance_template, google_compute_region_instance_template]
    targets: [target_tags, target_service_accounts]
    target_in: [tags, service_account.email]
    duplicates: allowed
    source: inferred

travel:
  - groups: google_compute_network
    rules: google_compute_firewall
    paths: network
    by: [self_link, id, name]
    source: by nature

outside:
  - types: google_compute_subnetwork
    lookup: gcloud compute addresses list --filter=subnetwork:{name}
    source: GoogleCloudPlatform/cloud-foundation-fabric#2867
  - types: google_compute_network
    lookup: gcloud compute network-endpoint-groups list --filter=network:{name}
    source: decisionbox-io/decisionbox-platform#87

passing_errors:
  - in_use: [resourceInUseByAnotherResource, is already being used by, is still being referenced by, is still used in an alerting policy]
    source: the holds above
  - not_visible: [resourceNotReady, There were concurrent policy changes, Cannot find metric(s) that match type]
    source: google#1613; the others are unconfirmed

versioned:
  - names: [google_api_gateway_api, google_api_gateway_api_config, google_api_gateway_gateway]
    versions: the google-beta provider
    source: google#8532
