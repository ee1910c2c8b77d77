# Scaleway. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: scaleway_lb_certificate
    holders: scaleway_lb_frontend
    paths: [certificate_ids, certificate_id]
    twins: true
    source: scaleway/terraform-provider-scaleway#1546, scaleway/terraform-provider-scaleway#1553
  - held: scaleway_lb_backend
    holders: [scaleway_lb_frontend, scaleway_lb_route]
    paths: backend_id
    confidence: inferred
    source: inferred
  - held: scaleway_vpc_private_network
    error: resource is still in use
    source: scaleway/terraform-provider-scaleway#3243, scaleway/terraform-provider-scaleway#2511
  - held: scaleway_instance_security_group
    holders: scaleway_instance_server
    paths: security_group_id
    confidence: inferred
    source: inferred
  - held: [scaleway_instance_volume, scaleway_block_volume]
    holders: scaleway_instance_server
    paths: additional_volume_ids
    confidence: inferred
    source: inferred
  - held: [scaleway_vpc, scaleway_lb_ip, scaleway_ipam_ip, scaleway_vpc_public_gateway_ip]
    confidence: inferred
    source: inferred

  # The delete succeeds.
  - held: [
      scaleway_instance_server, scaleway_instance_image, scaleway_instance_ip, scaleway_iam_ssh_key,
      scaleway_account_ssh_key, scaleway_iam_api_key, scaleway_iam_application, scaleway_iam_user, scaleway_iam_group,
    ]
    effect: soft
    source: inferred

kinds:
  - id: scaleway/records
    types: scaleway_domain_record
    what: a DNS record
    observer: true
    source: by nature

unique:
  - {types: scaleway_lb_certificate, effect: none, source: scaleway/terraform-provider-scaleway#1546}
  - types: [scaleway_lb_backend, scaleway_instance_server, scaleway_instance_security_group]
    effect: none
    source: inferred
  - {types: scaleway_lb_frontend, key: [lb_id, inbound_port], source: inferred}
  - {types: scaleway_object_bucket, key: name, within: region, source: inferred}
  - {types: scaleway_registry_namespace, key: name, within: region, source: inferred}
  - {types: scaleway_rdb_database, key: name, within: instance_id, source: inferred}
  - {types: scaleway_rdb_user, key: name, within: instance_id, source: inferred}
  - {types: scaleway_secret, key: name, within: [project_id, region, path], source: inferred}

passing_errors:
  - in_use:
      - resource is still in use
      - the certificate is used on a frontend
    source: scaleway/terraform-provider-scaleway#3243, scaleway/terraform-provider-scaleway#1546
