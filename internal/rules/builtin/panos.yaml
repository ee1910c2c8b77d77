# PAN-OS. docs/rules.md explains the format and the source marks.
version: 1

text: audit_comment

providers:
  - types: panos_*
    scope: [location.device_group.name, location.vsys.name]
    source: by nature

holds:
  # Zones, applications and rules have names of their own.
  - held: [
      panos_address, panos_address_group, panos_address_object, panos_panorama_address_object,
      panos_panorama_address_group, panos_service, panos_service_group, panos_service_object,
      panos_panorama_service_object, panos_panorama_service_group,
    ]
    holders: panos_*
    paths: ["**.source_zones", "**.destination_zones", "**.destination_zone", "**.applications", rule.name, rules.name]
    effect: none
    source: by nature
  - held: [
      panos_address, panos_address_group, panos_address_object, panos_panorama_address_object,
      panos_panorama_address_group,
    ]
    by: name
    holders: [panos_address_group, panos_panorama_address_group]
    paths: [static, static_addresses]
    error: cannot be deleted because of references
    source: PaloAltoNetworks/terraform-provider-panos#490, tf#26173
  - held: [
      panos_address, panos_address_group, panos_address_object, panos_panorama_address_object,
      panos_panorama_address_group,
    ]
    by: name
    holders: [panos_*_policy, panos_*_rules, panos_*_rule_group]
    paths: ["**.source_addresses", "**.destination_addresses"]
    error: cannot be deleted because of references
    source: PaloAltoNetworks/terraform-provider-panos#239, PaloAltoNetworks/terraform-provider-panos#238
  - held: [
      panos_service, panos_service_group, panos_service_object, panos_panorama_service_object,
      panos_panorama_service_group,
    ]
    by: name
    holders: [panos_*_policy, panos_*_rules, panos_*_rule_group]
    paths: ["**.services", "**.service"]
    error: cannot be deleted because of references
    source: PaloAltoNetworks/terraform-provider-panos#238
  - held: [
      panos_service, panos_service_group, panos_service_object, panos_panorama_service_object,
      panos_panorama_service_group,
    ]
    by: name
    holders: [panos_service_group, panos_panorama_service_group]
    paths: [members, services]
    confidence: inferred
    source: inferred from PaloAltoNetworks/terraform-provider-panos#490

  # A tag is an object here, not text.
  - held: [panos_administrative_tag, panos_panorama_administrative_tag]
    by: name
    holders: panos_*
    paths: ["**.tags", "**.group_tag"]
    confidence: inferred
    source: inferred from PaloAltoNetworks/terraform-provider-panos#490

kinds:
  - id: panos/objects
    types: panos_*
    except: [panos_ip_tag, panos_user_tag]
    what: a PAN-OS object
    effect: hard
    source: inferred from PaloAltoNetworks/terraform-provider-panos#238

unique:
  - types: [panos_address, panos_address_group]
    key: name
    within: [location.device_group.name, location.vsys.name, location.template.name, device_group, vsys]
    source: inferred
  - types: [panos_service, panos_service_group]
    key: name
    within: [location.device_group.name, location.vsys.name, location.template.name, device_group, vsys]
    source: inferred
  - types: [panos_address_object, panos_panorama_address_object]
    key: name
    within: [device_group, vsys]
    effect: silent
    source: inferred
  - types: [panos_service_object, panos_panorama_service_object]
    key: name
    within: [device_group, vsys]
    effect: silent
    source: inferred

passing_errors:
  - in_use: cannot be deleted because of references from
    source: PaloAltoNetworks/terraform-provider-panos#238
