# IBM Cloud. docs/rules.md explains the format and the source marks.
version: 1

identifiers: crn

text: access_tags

holds:
  - held: ibm_is_instance_template
    holders: ibm_is_instance_group
    paths: instance_template
    source: IBM-Cloud/terraform-provider-ibm#2750
  - held: ibm_is_public_gateway
    holders: ibm_is_subnet
    paths: public_gateway
    confidence: inferred
    source: inferred from IBM-Cloud/terraform-provider-ibm#1266, IBM-Cloud/terraform-provider-ibm#2485
  - held: ibm_resource_group
    source: IBM-Cloud/terraform-provider-ibm#6597
  - held: ibm_security_group
    source: IBM-Cloud/terraform-provider-ibm#235
  - held: [
      ibm_is_vpc, ibm_is_subnet, ibm_is_security_group, ibm_is_network_acl, ibm_is_vpc_routing_table, ibm_is_lb_pool,
      ibm_is_volume, ibm_is_placement_group, ibm_is_ike_policy, ibm_is_ipsec_policy,
    ]
    confidence: inferred
    source: inferred

  # The delete succeeds.
  - held: [ibm_is_instance, ibm_is_image]
    effect: soft
    source: inferred

unique:
  - {types: ibm_is_instance_template, key: name, source: IBM-Cloud/terraform-provider-ibm#2750}
  - {types: ibm_is_vpc, key: name, source: inferred}
  - {types: ibm_is_ssh_key, key: name, source: inferred}
  - {types: ibm_is_volume, key: name, source: inferred}
  - {types: ibm_is_image, key: name, source: inferred}
  - {types: ibm_is_floating_ip, key: name, source: inferred}
  - {types: ibm_resource_group, key: name, source: inferred}
  - {types: ibm_is_subnet, key: name, within: vpc, source: inferred}
  - {types: ibm_is_security_group, key: name, within: vpc, source: inferred}
  - {types: ibm_is_network_acl, key: name, within: vpc, source: inferred}
  - {types: ibm_is_public_gateway, key: name, within: vpc, source: inferred}
  - {types: ibm_is_instance, key: name, within: vpc, source: inferred}
  - {types: ibm_is_lb_pool, key: name, within: lb, source: inferred}
  - {types: ibm_is_subnet, key: vpc, overlap: ipv4_cidr_block, source: inferred}
  - {types: ibm_is_vpc_address_prefix, key: vpc, overlap: cidr, source: inferred}
  - {types: ibm_cos_bucket, key: bucket_name, worldwide: true, source: inferred}

passing_errors:
  - in_use: is attached to instance group
    source: IBM-Cloud/terraform-provider-ibm#2750
