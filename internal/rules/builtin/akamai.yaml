# Akamai. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: akamai_property
    holders: akamai_property_activation
    paths: property_id
    source: akamai/terraform-provider-akamai#573
  - held: akamai_gtm_datacenter
    by: datacenter_id
    holders: akamai_gtm_property
    paths: traffic_target.datacenter_id
    confidence: inferred
    source: inferred
  - held: akamai_cp_code
    effect: soft
    note: The provider only forgets it.
    source: inferred

unique:
  - {types: akamai_property, key: name, source: inferred}
  - {types: akamai_dns_record, key: [zone, name, recordtype], fold: true, source: inferred}
  - {types: akamai_gtm_property, key: name, within: domain, source: inferred}
