# Tencent Cloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: [
      tencentcloud_security_group, tencentcloud_vpc, tencentcloud_subnet, tencentcloud_route_table,
      tencentcloud_ssl_certificate, tencentcloud_address_template, tencentcloud_address_template_group,
    ]
    confidence: inferred
    source: inferred
  - held: tencentcloud_instance
    effect: soft
    source: inferred

unique:
  - {types: tencentcloud_subnet, key: vpc_id, overlap: cidr_block, source: inferred}
  - {types: tencentcloud_cos_bucket, key: bucket, worldwide: true, source: inferred}
  - {types: tencentcloud_cam_role, key: name, source: inferred}
  - {types: tencentcloud_cam_policy, key: name, source: inferred}
  - {types: [tencentcloud_security_group, tencentcloud_vpc, tencentcloud_instance], effect: none, source: inferred}
