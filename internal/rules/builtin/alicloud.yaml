# Alibaba Cloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: alicloud_security_group
    error: DependencyViolation
    source: alibaba/terraform-provider#549, alibaba/packer-provider#25
  - held: [alicloud_vpc, alicloud_vswitch]
    error: DependencyViolation
    source: aliyun/terraform-provider-alicloud#3370, aliyun/terraform-provider-alicloud#7295
  - held: [
      alicloud_slb_server_certificate, alicloud_slb_ca_certificate, alicloud_slb_server_group, alicloud_slb_acl,
      alicloud_alb_server_group, alicloud_alb_acl, alicloud_nlb_server_group, alicloud_nat_gateway,
      alicloud_route_table,
    ]
    confidence: inferred
    source: inferred

  # The delete succeeds.
  - held: [alicloud_instance, alicloud_key_pair, alicloud_ecs_key_pair]
    effect: soft
    source: inferred

unique:
  - {types: alicloud_vswitch, key: vpc_id, overlap: cidr_block, source: inferred}
  - {types: alicloud_oss_bucket, key: bucket, worldwide: true, source: inferred}
  - {types: alicloud_ram_user, key: name, source: inferred}
  - {types: alicloud_ram_role, key: name|role_name, source: inferred}
  - {types: alicloud_ram_policy, key: policy_name, source: inferred}
  - {types: alicloud_slb_listener, key: [load_balancer_id, frontend_port, protocol], source: inferred}
  - types: [
      alicloud_security_group, alicloud_vpc, alicloud_instance, alicloud_slb_server_certificate,
      alicloud_slb_server_group,
    ]
    effect: none
    source: inferred

passing_errors:
  - in_use: DependencyViolation
    source: aliyun/terraform-provider-alicloud#3370
