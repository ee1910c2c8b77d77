# Fastly. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: fastly_tls_certificate
    holders: fastly_tls_activation
    paths: certificate_id
    confidence: inferred
    source: inferred
  - held: [fastly_configstore, fastly_kvstore, fastly_secretstore]
    holders: fastly_service_compute
    paths: resource_link.resource_id
    confidence: inferred
    source: inferred
  - held: fastly_domain_v1
    by: fqdn
    holders: fastly_tls_subscription
    paths: domains
    source: fastly/terraform-provider-fastly#1141

unique:
  - types: [fastly_service_vcl, fastly_service_compute]
    key: domain.name
    fold: true
    worldwide: true
    source: inferred
  - {types: fastly_tls_activation, key: domain, fold: true, source: inferred}
  - {types: fastly_configstore, key: name, source: inferred}
  - {types: fastly_kvstore, key: name, source: inferred}
  - {types: fastly_secretstore, key: name, source: inferred}
  - {types: fastly_tls_certificate, effect: none, source: inferred}
