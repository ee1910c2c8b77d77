# Zscaler Private Access. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: zpa_application_segment
    holders: zpa_policy_*
    effect: detached
    note: The provider takes it out of every rule.
    source: code zpa_application_segment
  - held: [zpa_segment_group, zpa_server_group, zpa_app_connector_group]
    holders: zpa_policy_*
    effect: detached
    source: inferred from zscaler/terraform-provider-zpa#280, zscaler/terraform-provider-zpa#291

unique:
  - {types: zpa_application_segment, key: name, within: microtenant_id, source: inferred}
  - {types: zpa_segment_group, key: name, within: microtenant_id, source: inferred}
  - {types: zpa_server_group, key: name, within: microtenant_id, source: inferred}
  - {types: zpa_app_connector_group, key: name, within: microtenant_id, source: inferred}
