# Yandex Cloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: yandex_compute_disk
    holders: yandex_compute_instance
    paths: [secondary_disk.disk_id, boot_disk.disk_id]
    error: FailedPrecondition
    source: yandex-cloud/terraform-provider-yandex#222
  - held: [
      yandex_vpc_network, yandex_vpc_subnet, yandex_vpc_security_group, yandex_vpc_address, yandex_vpc_route_table,
      yandex_vpc_gateway, yandex_lb_target_group, yandex_alb_target_group, yandex_alb_backend_group,
      yandex_alb_http_router, yandex_cm_certificate,
    ]
    confidence: inferred
    source: inferred

  # Text, under names that other providers use for links.
  - held: "*"
    holders: yandex_compute_instance
    paths: metadata
    effect: none
    source: by nature

  # The delete succeeds.
  - held: [yandex_compute_instance, yandex_compute_image, yandex_compute_snapshot]
    effect: soft
    source: inferred

unique:
  - {types: yandex_compute_instance, key: name, within: folder_id, source: inferred}
  - {types: yandex_compute_disk, key: name, within: folder_id, source: inferred}
  - {types: yandex_vpc_network, key: name, within: folder_id, source: inferred}
  - {types: yandex_vpc_subnet, key: name, within: folder_id, source: inferred}
  - {types: yandex_vpc_security_group, key: name, within: folder_id, source: inferred}
  - {types: yandex_alb_target_group, key: name, within: folder_id, source: inferred}
  - {types: yandex_alb_backend_group, key: name, within: folder_id, source: inferred}
  - {types: yandex_alb_http_router, key: name, within: folder_id, source: inferred}
  - {types: yandex_cm_certificate, key: name, within: folder_id, source: inferred}
  - {types: yandex_iam_service_account, key: name, source: inferred}
  - {types: yandex_vpc_subnet, key: network_id, overlap: v4_cidr_blocks, source: inferred}
  - {types: yandex_storage_bucket, key: bucket, worldwide: true, source: inferred}
