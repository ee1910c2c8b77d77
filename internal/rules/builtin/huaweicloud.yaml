# Huawei Cloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: huaweicloud_networking_secgroup
    holders: huaweicloud_compute_instance
    paths: security_group_ids
    source: huaweicloud/terraform-provider-huaweicloud#2481
  - held: [
      huaweicloud_networking_secgroup, huaweicloud_vpc, huaweicloud_vpc_subnet, huaweicloud_vpc_address_group,
      huaweicloud_elb_certificate, huaweicloud_lb_certificate, huaweicloud_elb_ipgroup,
    ]
    confidence: inferred
    source: inferred from huaweicloud/terraform-provider-huaweicloud#2481
  - held: huaweicloud_compute_instance
    effect: soft
    source: inferred

unique:
  - {types: huaweicloud_vpc_subnet, key: vpc_id, overlap: cidr, source: inferred}
  - {types: huaweicloud_obs_bucket, key: bucket, worldwide: true, source: inferred}
  - types: [huaweicloud_compute_instance, huaweicloud_elb_certificate, huaweicloud_lb_certificate]
    effect: none
    source: inferred
