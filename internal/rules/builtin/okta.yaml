# Okta. docs/rules.md explains the format and the source marks.
version: 1

text: [admin_note, enduser_note, custom_profile_attributes]

holds:
  - held: [okta_network_zone, okta_behavior, okta_inline_hook, okta_user_type]
    confidence: inferred
    source: inferred
  - held: okta_group
    holders: okta_app_group_assignments
    paths: group.id
    confidence: inferred
    note: The delete succeeds, and the update of the assignments then fails.
    source: inferred from okta/terraform-provider-okta#1885

  # The delete succeeds.
  - held: okta_group
    effect: soft
    note: A group rule that assigns to it turns invalid.
    source: okta/terraform-provider-okta#250
  - held: okta_app_signon_policy
    effect: detached
    note: Its applications return to the default policy.
    source: inferred from okta/terraform-provider-okta#1361
  - held: [okta_user, okta_app_oauth, okta_app_saml, okta_app_bookmark]
    effect: soft
    source: inferred

unique:
  - {types: okta_group, key: name, fold: true, source: inferred}
  - {types: okta_group_rule, key: name, source: inferred}
  - {types: okta_network_zone, key: name, source: inferred}
  - {types: okta_trusted_origin, key: name, source: inferred}
  - {types: okta_policy_signon, key: name, source: inferred}
  - {types: okta_policy_password, key: name, source: inferred}
  - {types: okta_policy_mfa, key: name, source: inferred}
  - {types: okta_user, key: login, fold: true, source: inferred}
  - {types: okta_auth_server_scope, key: name, within: auth_server_id, source: inferred}
  - {types: okta_app_signon_policy_rule, key: name, within: policy_id, source: inferred}
  - {types: okta_policy_rule_signon, key: name, within: policy_id, source: inferred}
  - {types: okta_policy_rule_password, key: name, within: policy_id, source: inferred}
  - {types: okta_policy_rule_mfa, key: name, within: policy_id, source: inferred}
  - {types: okta_app_group_assignment, key: [app_id, group_id], effect: silent, source: inferred}
  - {types: okta_app_user, key: [app_id, user_id], effect: silent, source: inferred}
  - {types: okta_app_group_assignments, key: app_id, effect: silent, source: inferred}

inline:
  - parents: okta_app_group_assignments
    attribute: group
    children: okta_app_group_assignment
    link: app_id
    by: app_id
    source: inferred
