# Rancher. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: rancher2_node_template
    holders: rancher2_node_pool
    paths: node_template_id
    error: 405 Method Not Allowed
    source: rancher/terraform-provider-rancher2#780, rancher/rancher#13354
  - held: rancher2_cloud_credential
    holders: rancher2_node_template
    paths: cloud_credential_id
    error: 405 Method Not Allowed
    source: rancher/rancher#35056, rancher/rancher#18345
  - held: rancher2_cluster_template
    holders: rancher2_cluster
    paths: cluster_template_id
    confidence: inferred
    source: inferred

unique:
  - {types: rancher2_cluster, key: name, source: inferred}
  - {types: rancher2_cluster_v2, key: name, within: fleet_namespace, source: inferred}
  - {types: rancher2_app_v2, key: name, within: [cluster_id, namespace], source: inferred}
  - {types: rancher2_secret_v2, key: name, within: [cluster_id, namespace], source: inferred}
  - {types: [rancher2_node_template, rancher2_cloud_credential, rancher2_project], effect: none, source: inferred}

passing_errors:
  - in_use:
      - Template is in use by a node
      - is currently referenced by a node template
    source: rancher/terraform-provider-rancher2#780, rancher/rancher#35056
