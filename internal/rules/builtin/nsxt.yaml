# VMware NSX. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: nsxt_policy_group
    by: path
    holders: [nsxt_policy_security_policy, nsxt_policy_gateway_policy]
    paths: [rule.source_groups, rule.destination_groups, rule.scope]
    error: code 500030
    source: vmware/terraform-provider-nsxt#847, vmware/terraform-provider-nsxt#877
  - held: nsxt_policy_service
    by: path
    holders: [nsxt_policy_security_policy, nsxt_policy_gateway_policy]
    paths: rule.services
    error: code 500030
    source: vmware/terraform-provider-nsxt#847, vmware/terraform-provider-nsxt#942
  - held: nsxt_policy_dns_forwarder_zone
    by: path
    holders: nsxt_policy_gateway_dns_forwarder
    paths: ["*_path", "*_paths"]
    error: code 500030
    source: vmware/terraform-provider-nsxt#952

  # The policy API refuses to delete any object whose path another one stores.
  - held: nsxt_policy_*
    by: path
    confidence: inferred
    error: code 500030
    source: inferred from vmware/terraform-provider-nsxt#942, vmware/terraform-provider-nsxt#476

kinds:
  - id: nsxt/names
    types: nsxt_policy_*
    what: an NSX object whose display name may repeat
    names: repeated
    source: inferred

unique:
  - types: nsxt_policy_*
    key: nsx_id
    within: [domain, context.project_id, gateway_path]
    note: Only a chosen nsx_id must differ; display names may repeat.
    source: inferred

passing_errors:
  - in_use: it is being referenced by other objects
    source: vmware/terraform-provider-nsxt#942
