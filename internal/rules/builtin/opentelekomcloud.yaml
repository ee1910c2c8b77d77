# Open Telekom Cloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: opentelekomcloud_waf_policy_v1
    source: opentelekomcloud/terraform-provider-opentelekomcloud#1192
  - held: opentelekomcloud_lb_listener_v3
    holders: opentelekomcloud_lb_pool_v3
    paths: listener_id
    error: ELB.8907
    source: opentelekomcloud/terraform-provider-opentelekomcloud#2377
  - held: [
      opentelekomcloud_networking_secgroup_v2, opentelekomcloud_vpc_v1, opentelekomcloud_vpc_subnet_v1,
      opentelekomcloud_lb_certificate_v2, opentelekomcloud_lb_certificate_v3, opentelekomcloud_waf_certificate_v1,
    ]
    confidence: inferred
    source: inferred

unique:
  - {types: opentelekomcloud_vpc_subnet_v1, key: vpc_id, overlap: cidr, source: inferred}
