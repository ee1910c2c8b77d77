# Kubernetes. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: kubernetes_*
    scope: metadata.namespace
    source: by nature

holds:
  - held: kubernetes_persistent_volume_claim*
    by: metadata.name
    holders: [kubernetes_deployment*, kubernetes_stateful_set*, kubernetes_daemon*, kubernetes_replication_controller*]
    paths: spec.template.spec.volume.persistent_volume_claim.claim_name
    note: The delete hangs on the finalizer kubernetes.io/pvc-protection.
    source: kubernetes#1747
  - held: kubernetes_persistent_volume_claim*
    by: metadata.name
    holders: [kubernetes_pod_v1, kubernetes_pod]
    paths: spec.volume.persistent_volume_claim.claim_name
    note: The delete hangs on the finalizer kubernetes.io/pvc-protection.
    source: kubernetes#1747
  - held: [kubernetes_persistent_volume_v1, kubernetes_persistent_volume]
    by: metadata.name
    holders: kubernetes_persistent_volume_claim*
    paths: spec.volume_name
    note: The delete hangs until the claim is gone.
    source: kubernetes#2831

  # The delete succeeds: the API server checks no references, and only finalizers hold.
  - held: kubernetes_namespace*
    by: metadata.name
    holders: kubernetes_*
    paths: metadata.namespace
    effect: detached
    note: It is deleted with its namespace.
    source: by nature
  - held: [kubernetes_config_map_v1, kubernetes_config_map]
    by: metadata.name
    holders: kubernetes_*
    paths: [spec.**.config_map.name, spec.**.config_map_ref.name, spec.**.config_map_key_ref.name]
    effect: soft
    note: Running pods stay, and new ones fail.
    source: unconfirmed
  - held: [kubernetes_secret_v1, kubernetes_secret]
    by: metadata.name
    holders: kubernetes_*
    paths: [spec.**.secret.secret_name, spec.**.secret_ref.name, spec.**.secret_key_ref.name, spec.**.image_pull_secrets.name]
    effect: soft
    note: Running pods stay, and new ones fail.
    source: unconfirmed
  - held: kubernetes_service_account*
    by: metadata.name
    holders: kubernetes_*
    paths: spec.**.service_account_name
    effect: soft
    note: Running pods stay, and new ones fail.
    source: unconfirmed
  - held: kubernetes_*
    effect: soft
    source: inferred

unique:
  # A type and its unsuffixed twin manage the same kind. The server keeps 58 characters of a prefix.
  - types: [kubernetes_config_map_v1, kubernetes_config_map]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_secret_v1, kubernetes_secret]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_service_v1, kubernetes_service]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_service_account_v1, kubernetes_service_account]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_deployment_v1, kubernetes_deployment]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_stateful_set_v1, kubernetes_stateful_set]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_daemon_set_v1, kubernetes_daemonset]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_job_v1, kubernetes_job]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_cron_job_v1, kubernetes_cron_job]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_ingress_v1, kubernetes_ingress]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_network_policy_v1, kubernetes_network_policy]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_horizontal_pod_autoscaler_v2, kubernetes_horizontal_pod_autoscaler_v1, kubernetes_horizontal_pod_autoscaler]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_pod_disruption_budget_v1, kubernetes_pod_disruption_budget]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_persistent_volume_claim_v1, kubernetes_persistent_volume_claim]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_resource_quota_v1, kubernetes_resource_quota]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_limit_range_v1, kubernetes_limit_range]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_role_v1, kubernetes_role]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_role_binding_v1, kubernetes_role_binding]
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_namespace_v1, kubernetes_namespace]
    key: metadata.name
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_storage_class_v1, kubernetes_storage_class]
    key: metadata.name
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_priority_class_v1, kubernetes_priority_class]
    key: metadata.name
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_ingress_class_v1, kubernetes_ingress_class]
    key: metadata.name
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_cluster_role_v1, kubernetes_cluster_role]
    key: metadata.name
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_cluster_role_binding_v1, kubernetes_cluster_role_binding]
    key: metadata.name
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature
  - types: [kubernetes_persistent_volume_v1, kubernetes_persistent_volume]
    key: metadata.name
    error: AlreadyExists
    source: by nature
  - types: kubernetes_manifest
    key: [manifest.kind, manifest.metadata.name]
    within: [manifest.apiVersion, manifest.metadata.namespace]
    source: by nature

  # These edit an object that something else created.
  - types:
      - kubernetes_annotations
      - kubernetes_labels
      - kubernetes_env
      - kubernetes_node_taint
      - kubernetes_*_data
      - kubernetes_default_service_account*
      - kubernetes_token_request_v1
    effect: none
    source: unconfirmed
  - types: kubernetes_*
    key: metadata.name
    within: metadata.namespace
    prefix: metadata.generate_name
    prefix_max: 58
    error: AlreadyExists
    source: by nature

slow:
  - holders: [kubernetes_deployment*, kubernetes_stateful_set*, kubernetes_daemon*, kubernetes_pod_v1, kubernetes_pod]
    held: kubernetes_persistent_volume_claim*
    delay: after its pods' grace period
    source: kubernetes#1747; the delay is unconfirmed
