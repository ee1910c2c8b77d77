# Vault. docs/rules.md explains the format and the source marks.
version: 1

text: [data_json, custom_metadata]

providers:
  - types: vault_*
    scope: namespace
    source: by nature

holds:
  - held: vault_identity_oidc_key
    by: name
    holders: [vault_identity_oidc_role, vault_identity_oidc_client]
    paths: key
    source: code of Vault
  - held: vault_identity_oidc_assignment
    by: name
    holders: vault_identity_oidc_client
    paths: assignments
    source: code of Vault
  - held: vault_identity_oidc_scope
    by: name
    holders: vault_identity_oidc_provider
    paths: scopes_supported
    source: code of Vault
  - held: [vault_identity_mfa_duo, vault_identity_mfa_okta, vault_identity_mfa_pingid, vault_identity_mfa_totp]
    by: [id, method_id]
    holders: vault_identity_mfa_login_enforcement
    paths: mfa_method_ids
    source: hashicorp/vault#14063
  - held: vault_identity_oidc_key
    confidence: inferred
    source: inferred from the code of Vault
  - held: vault_namespace
    by: [path, path_fq]
    holders: vault_namespace
    paths: namespace
    confidence: inferred
    note: A namespace with child namespaces cannot be deleted.
    source: inferred
  - held: vault_pki_secret_backend_key
    by: [key_id, key_name]
    holders: vault_pki_secret_backend_root_cert
    paths: key_ref
    confidence: inferred
    source: inferred
  - held: vault_transform_alphabet
    by: name
    holders: vault_transform_template
    paths: alphabet
    confidence: inferred
    source: inferred
  - held: vault_transform_template
    by: name
    holders: vault_transform_transformation
    paths: template
    confidence: inferred
    source: inferred
  - held: vault_plugin_runtime
    by: name
    holders: vault_plugin
    paths: runtime
    confidence: inferred
    source: inferred

kinds:
  - id: vault/others
    types: vault_*
    what: a Vault object that others only name
    effect: soft
    source: inferred
  - id: vault/secrets
    types: [vault_kv_secret, vault_kv_secret_v2, vault_generic_secret, vault_generic_endpoint, vault_policy]
    what: a stored secret or a policy
    observer: true
    source: by nature

delete_flags:
  - types: vault_generic_endpoint
    when: {disable_delete: "true"}
    effect: kept
    source: schema of 5.9.0

unique:
  - types: [
      vault_mount, vault_database_secrets_mount, vault_aws_secret_backend, vault_azure_secret_backend,
      vault_gcp_secret_backend, vault_consul_secret_backend, vault_kubernetes_secret_backend,
      vault_ldap_secret_backend, vault_rabbitmq_secret_backend, vault_kmip_secret_backend,
    ]
    key: path
    within: namespace
    error: path is already in use
    source: inferred
  - types: [
      vault_auth_backend, vault_jwt_auth_backend, vault_ldap_auth_backend, vault_github_auth_backend,
      vault_gcp_auth_backend, vault_okta_auth_backend, vault_saml_auth_backend, vault_oci_auth_backend,
    ]
    key: path
    within: namespace
    error: path is already in use
    source: inferred
  - {types: vault_namespace, key: path, within: namespace, source: inferred}
  - {types: vault_audit, key: path, within: namespace, source: inferred}
  - {types: vault_identity_group, key: name, within: namespace, fold: true, source: inferred}
  - {types: vault_identity_entity, key: name, within: namespace, fold: true, source: inferred}
  - {types: vault_identity_entity_alias, key: [mount_accessor, name], within: namespace, source: inferred}
  - {types: vault_identity_group_alias, key: [mount_accessor, name], within: namespace, source: inferred}

  # These are written by name, so a second create succeeds.
  - {types: vault_policy, key: name, within: namespace, fold: true, effect: silent, source: inferred}
  - {types: vault_egp_policy, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_rgp_policy, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_password_policy, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_quota_rate_limit, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_quota_lease_count, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_identity_oidc_key, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_identity_oidc_role, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_identity_oidc_scope, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_identity_oidc_client, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_identity_oidc_provider, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_identity_oidc_assignment, key: name, within: namespace, effect: silent, source: inferred}
  - {types: vault_identity_mfa_login_enforcement, key: name, within: namespace, effect: silent, source: inferred}
  - {types: [vault_generic_secret, vault_kv_secret], key: path, within: namespace, effect: silent, source: inferred}
  - {types: vault_generic_endpoint, key: path, within: namespace, effect: silent, source: inferred}
  - {types: vault_kv_secret_v2, key: [mount, name], within: namespace, effect: silent, source: inferred}
  - types: vault_approle_auth_backend_role
    key: role_name
    within: [backend, namespace]
    effect: silent
    source: inferred
  - {types: vault_jwt_auth_backend_role, key: role_name, within: [backend, namespace], effect: silent, source: inferred}
  - types: vault_kubernetes_auth_backend_role
    key: role_name
    within: [backend, namespace]
    effect: silent
    source: inferred
  - {types: vault_token_auth_backend_role, key: role_name, within: namespace, effect: silent, source: inferred}
  - {types: vault_aws_auth_backend_role, key: role, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_azure_auth_backend_role, key: role, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_gcp_auth_backend_role, key: role, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_azure_secret_backend_role, key: role, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_cert_auth_backend_role, key: name, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_aws_secret_backend_role, key: name, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_consul_secret_backend_role, key: name, within: [backend, namespace], effect: silent, source: inferred}
  - types: vault_database_secret_backend_role
    key: name
    within: [backend, namespace]
    effect: silent
    source: inferred
  - types: vault_database_secret_backend_static_role
    key: name
    within: [backend, namespace]
    effect: silent
    source: inferred
  - types: vault_database_secret_backend_connection
    key: name
    within: [backend, namespace]
    effect: silent
    source: inferred
  - types: vault_kubernetes_secret_backend_role
    key: name
    within: [backend, namespace]
    effect: silent
    source: inferred
  - {types: vault_pki_secret_backend_role, key: name, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_ssh_secret_backend_role, key: name, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_transit_secret_backend_key, key: name, within: [backend, namespace], effect: silent, source: inferred}
  - types: vault_ldap_auth_backend_group
    key: groupname
    within: [backend, namespace]
    effect: silent
    source: inferred
  - {types: vault_ldap_auth_backend_user, key: username, within: [backend, namespace], effect: silent, source: inferred}
  - {types: vault_kubernetes_auth_backend_config, key: backend, within: namespace, effect: silent, source: inferred}

passing_errors:
  - in_use: because it is currently referenced by these
    source: code of Vault
