# Keycloak. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: keycloak_*
    scope: realm_id
    source: by nature

holds:
  - held: keycloak_authentication_flow
    by: alias
    holders: [keycloak_realm, keycloak_authentication_bindings]
    paths: "*_flow"
    source: keycloak/terraform-provider-keycloak#297, keycloak/terraform-provider-keycloak#847
  - held: keycloak_authentication_flow
    by: alias
    holders: keycloak_*_identity_provider
    paths: [first_broker_login_flow_alias, post_broker_login_flow_alias]
    source: adorsys/keycloak-config-cli#868
  - held: keycloak_authentication_flow
    holders: [keycloak_openid_client, keycloak_saml_client]
    paths: authentication_flow_binding_overrides
    confidence: inferred
    source: inferred from ansible-collections/community.general#11456
  - held: keycloak_openid_client_authorization_scope
    by: name
    holders: keycloak_openid_client_authorization_resource
    paths: scopes
    source: keycloak/terraform-provider-keycloak#419, keycloak/terraform-provider-keycloak#530
  - held: [keycloak_openid_client_scope, keycloak_saml_client_scope]
    by: name
    holders: [keycloak_*_default_scopes, keycloak_*_optional_scopes, keycloak_realm_*_client_scopes]
    paths: "*_scopes"
    confidence: inferred
    note: Some versions of Keycloak refuse the delete, and others drop the assignment.
    source: inferred from the code of Keycloak

  # The delete succeeds.
  - held: [keycloak_authentication_flow, keycloak_authentication_subflow]
    by: alias
    holders: [keycloak_authentication_execution, keycloak_authentication_subflow]
    paths: parent_flow_alias
    effect: soft
    note: Its steps go with it.
    source: inferred
  - held: [
      keycloak_realm, keycloak_role, keycloak_group, keycloak_user, keycloak_openid_client, keycloak_saml_client,
      keycloak_*_mapper, keycloak_*_user_federation, keycloak_*_identity_provider,
    ]
    effect: soft
    note: Its mappings and members go with it.
    source: inferred

unique:
  - {types: keycloak_realm, key: realm, source: inferred}
  - {types: [keycloak_openid_client, keycloak_saml_client], key: client_id, within: realm_id, source: inferred}
  - {types: [keycloak_openid_client_scope, keycloak_saml_client_scope], key: name, within: realm_id, source: inferred}
  - {types: keycloak_role, key: name, within: [realm_id, client_id], source: inferred}
  - {types: keycloak_group, key: name, within: [realm_id, parent_id], source: inferred}
  - {types: keycloak_user, key: username, within: realm_id, fold: true, source: inferred}
  - types: [keycloak_authentication_flow, keycloak_authentication_subflow]
    key: alias
    within: realm_id
    source: inferred
  - {types: keycloak_*_identity_provider, key: alias, within: realm, source: inferred}
  - {types: keycloak_*_protocol_mapper, key: name, within: [realm_id, client_id, client_scope_id], source: inferred}
  - {types: keycloak_*_identity_provider_mapper, key: name, within: [realm, identity_provider_alias], source: inferred}
  - {types: keycloak_openid_client_authorization_*, key: name, within: resource_server_id, source: inferred}
  - {types: keycloak_openid_client_*_policy, key: name, within: resource_server_id, source: inferred}
  - {types: keycloak_organization, key: name, within: realm, source: inferred}

  # One of each belongs to its parent, so a second create succeeds.
  - {types: keycloak_openid_client_default_scopes, key: client_id, within: realm_id, effect: silent, source: inferred}
  - {types: keycloak_openid_client_optional_scopes, key: client_id, within: realm_id, effect: silent, source: inferred}
  - {types: keycloak_saml_client_default_scopes, key: client_id, within: realm_id, effect: silent, source: inferred}
  - {types: keycloak_authentication_bindings, key: realm_id, effect: silent, source: inferred}
  - {types: keycloak_default_roles, key: realm_id, effect: silent, source: inferred}
  - {types: keycloak_default_groups, key: realm_id, effect: silent, source: inferred}
  - {types: keycloak_realm_events, key: realm_id, effect: silent, source: inferred}
  - {types: keycloak_realm_user_profile, key: realm_id, effect: silent, source: inferred}
  - {types: keycloak_required_action, key: alias, within: realm_id, effect: silent, source: inferred}

passing_errors:
  - in_use:
      - Cannot remove authentication flow
      - Cannot remove client scope
      - Scopes can not be removed while associated with resources
    source: adorsys/keycloak-config-cli#868, keycloak/terraform-provider-keycloak#419
