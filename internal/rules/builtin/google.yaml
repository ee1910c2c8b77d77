# Google Cloud. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: google_*
    scope: [project, region, zone]
    compare_from: projects/
    source: by nature

holds:
  - held: [google_compute_backend_service, google_compute_region_backend_service, google_compute_backend_bucket]
    by: [id, self_link, name]
    holders: [google_compute_url_map, google_compute_region_url_map]
    paths: ["**.default_service", path_matcher.**.service, "**.backend_service"]
    error: resourceInUseByAnotherResource
    source: google#4543, google#8284
  - held:
      - google_compute_instance_group
      - google_compute_network_endpoint_group
      - google_compute_region_network_endpoint_group
    by: [id, self_link, name]
    holders: [google_compute_backend_service, google_compute_region_backend_service]
    paths: backend.group
    error: resourceInUseByAnotherResource
    source: google#6376, google#1853, google#20206
  - held: [google_compute_instance_group_manager, google_compute_region_instance_group_manager]
    by: instance_group
    holders: [google_compute_backend_service, google_compute_region_backend_service]
    paths: backend.group
    error: resourceInUseByAnotherResource
    source: google#6376, google#1853, google#20206
  - held: [google_compute_instance_template, google_compute_region_instance_template]
    by: [id, self_link, name]
    holders: [google_compute_instance_group_manager, google_compute_region_instance_group_manager]
    paths: version.instance_template
    error: resourceInUseByAnotherResource
    source: google#1601, google#10365
  - held: [google_compute_health_check, google_compute_region_health_check]
    by: [id, self_link, name]
    holders: [google_compute_instance_group_manager, google_compute_region_instance_group_manager]
    paths: auto_healing_policies.health_check
    error: resourceInUseByAnotherResource
    source: google#1883
  - held: [google_compute_health_check, google_compute_region_health_check]
    by: [id, self_link, name]
    holders: [google_compute_backend_service, google_compute_region_backend_service]
    paths: health_checks
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held:
      - google_compute_ssl_certificate
      - google_compute_managed_ssl_certificate
      - google_compute_region_ssl_certificate
    by: [id, self_link, name]
    holders:
      - google_compute_target_https_proxy
      - google_compute_region_target_https_proxy
      - google_compute_target_ssl_proxy
    paths: ssl_certificates
    error: resourceInUseByAnotherResource
    source: google#3748, google#6147
  - held: google_compute_security_policy
    by: [id, self_link, name]
    holders: google_compute_backend_service
    paths: [security_policy, edge_security_policy]
    error: resourceInUseByAnotherResource
    source: GoogleCloudPlatform/terraform-google-cloud-armor#59, sourcegraph/sourcegraph-public-snapshot#60367
  - held: google_compute_address
    by: [id, self_link, name]
    holders: google_compute_router_nat
    paths: [nat_ips, drain_nat_ips]
    error: resourceInUseByAnotherResource
    source: google#6812, google#26776
  - held: google_compute_subnetwork
    by: [id, self_link, name]
    holders: google_compute_router_nat
    paths: subnetwork.name
    error: resourceInUseByAnotherResource
    source: google#6812, google#26776
  - held: google_compute_url_map
    by: [id, self_link, name]
    holders: [google_compute_target_http_proxy, google_compute_target_https_proxy]
    paths: url_map
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: [google_compute_target_http_proxy, google_compute_target_https_proxy]
    by: [id, self_link, name]
    holders: google_compute_global_forwarding_rule
    paths: target
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: google_compute_ssl_policy
    by: [id, self_link, name]
    holders: google_compute_target_https_proxy
    paths: ssl_policy
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: google_compute_subnetwork
    by: [id, self_link, name]
    holders: google_compute_instance
    paths: network_interface.subnetwork
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred
  - held: google_compute_subnetwork
    by: [id, self_link, name]
    holders: google_cloud_run_v2_service
    paths: template.vpc_access.network_interfaces.subnetwork
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred from GoogleCloudPlatform/cloud-foundation-fabric#2867
  - held: google_compute_resource_policy
    by: [id, self_link, name]
    holders: google_compute_disk_resource_policy_attachment
    paths: name
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred from google#9435
  - held: google_compute_resource_policy
    by: [id, self_link, name]
    holders: google_compute_instance
    paths: resource_policies
    confidence: inferred
    error: resourceInUseByAnotherResource
    source: inferred from google#9435
  - held: google_access_context_manager_access_level
    by: [id, name]
    holders: google_access_context_manager_service_perimeter
    paths: [status.access_levels, spec.access_levels]
    source: tf#27302

  # The delete succeeds, or the provider detaches first.
  - held: google_compute_disk
    by: [id, self_link, name]
    holders: google_compute_instance
    paths: attached_disk.source
    effect: detached
    note: The disk is detached from the instance.
    source: code google_compute_disk
  - held: google_compute_image
    by: [id, self_link, name]
    holders: google_compute_instance
    paths: boot_disk.initialize_params.image
    effect: soft
    note: The instance stays.
    source: unconfirmed
  - held: google_compute_image
    by: [id, self_link, name]
    holders: [google_compute_instance_template, google_compute_region_instance_template]
    paths: disk.source_image
    effect: soft
    note: Running instances stay, and later launches fail.
    source: unconfirmed
  - held: google_service_account
    by: email
    holders: [google_compute_instance, google_compute_instance_template, google_compute_region_instance_template]
    paths: service_account.email
    effect: soft
    note: The instance stays, and loses its rights.
    source: unconfirmed
  - held: google_compute_instance
    holders: [google_compute_instance_group, google_compute_target_pool]
    paths: instances
    effect: soft
    note: The instance stops getting traffic.
    source: unconfirmed
  - held: google_*
    by: id
    holders: [google_*_iam_member, google_*_iam_binding, google_*_iam_policy]
    paths: [service_account_id, crypto_key_id, key_ring_id, secret_id, topic, subscription]
    effect: none
    note: The grant goes with its object.
    source: unconfirmed
  - held: google_pubsub_topic
    holders: google_pubsub_subscription
    paths: [topic, dead_letter_policy.dead_letter_topic]
    effect: soft
    note: The subscription stays, and gets no messages.
    source: unconfirmed
  - held: google_compute_instance
    holders: [google_compute_disk, google_compute_region_disk]
    paths: users
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: [google_compute_image, google_compute_snapshot]
    holders: google_compute_disk
    paths: [image, snapshot]
    effect: none
    note: A disk does not need what it came from.
    source: unconfirmed

indirect:
  - held: google_service_networking_connection
    holders: google_sql_database_instance
    equal:
      - holder: settings.ip_configuration.private_network
        held: network
    survivors: true
    error: error code 9
    note: A producer service still uses the connection.
    source: google#16275, google#18834
  - held: google_service_networking_connection
    holders: google_sql_database_instance
    equal:
      - holder: settings.ip_configuration.private_network > google_compute_network.id > name
        held: network
    survivors: true
    error: error code 9
    note: A producer service still uses the connection.
    source: google#16275, google#18834

unique:
  - types: google_compute_instance_template
    key: name
    within_id: true
    prefix: name_prefix
    error: alreadyExists
    source: google#1601, google#216
  - types: google_compute_region_instance_template
    key: name
    within_id: true
    prefix: name_prefix
    error: alreadyExists
    source: google#1601, google#216
  - types: google_compute_ssl_certificate
    key: name
    within_id: true
    prefix: name_prefix
    error: alreadyExists
    source: google#1601, google#216
  - types: google_compute_region_ssl_certificate
    key: name
    within_id: true
    prefix: name_prefix
    error: alreadyExists
    source: google#1601, google#216
  - types: google_compute_network_peering
    key: [name, network]
    source: unconfirmed
  - types: google_project_iam_member
    key: [project, role, member]
    effect: silent
    within: [condition.title, condition.expression]
    source: unconfirmed

  # Here name is another object's, or a label.
  - types:
      - google_compute_*_iam_*
      - google_compute_*_resource_policy_attachment
      - google_compute_*_association
      - google_compute_instance_group_named_port
    effect: none
    source: unconfirmed
  - types: google_compute_*
    key: name
    within_id: true
    error: alreadyExists
    source: google#15966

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

outside:
  - types: google_compute_subnetwork
    lookup: gcloud compute addresses list --filter=subnetwork:{name}
    source: GoogleCloudPlatform/cloud-foundation-fabric#2867
  - types: google_compute_network
    lookup: gcloud compute network-endpoint-groups list --filter=network:{name}
    source: decisionbox-io/decisionbox-platform#87

passing_errors:
  - in_use:
      - resourceInUseByAnotherResource
    source: the holds above
  - not_visible:
      - resourceNotReady
    source: unconfirmed
