# Strata Cloud Manager. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: scm_*
    scope: [folder, snippet]
    source: by nature

holds:
  - held: [scm_address, scm_address_group]
    by: name
    holders: scm_address_group
    paths: static
    error: 409 Conflict
    source: PaloAltoNetworks/terraform-provider-scm#122

kinds:
  - id: scm/objects
    types: scm_*
    what: a Strata Cloud Manager object
    effect: hard
    source: inferred from PaloAltoNetworks/terraform-provider-scm#122

unique:
  - {types: [scm_address, scm_address_group], key: name, within: [folder, snippet, device], source: inferred}
  - {types: [scm_service, scm_service_group], key: name, within: [folder, snippet, device], source: inferred}
  - {types: scm_tag, key: name, within: [folder, snippet, device], source: inferred}
