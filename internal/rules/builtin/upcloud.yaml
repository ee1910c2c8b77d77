# UpCloud. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: upcloud_router
    holders: upcloud_network
    paths: router
    confidence: inferred
    source: inferred from UpCloudLtd/terraform-provider-upcloud#137
  - held: upcloud_storage
    holders: upcloud_server
    paths: storage_devices.storage
    confidence: inferred
    source: inferred from UpCloudLtd/terraform-provider-upcloud#114
  - held: upcloud_network
    confidence: inferred
    source: inferred
