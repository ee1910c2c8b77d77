# Microsoft Entra ID. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: azuread_named_location
    by: [id, object_id]
    holders: azuread_conditional_access_policy
    paths: conditions.locations
    confidence: inferred
    source: inferred
  - held: azuread_authentication_strength_policy
    holders: azuread_conditional_access_policy
    paths: grant_controls.authentication_strength_policy_id
    confidence: inferred
    source: inferred
  - held: azuread_access_package_catalog
    holders: azuread_access_package
    paths: catalog_id
    confidence: inferred
    source: inferred
  - held: azuread_access_package_resource_catalog_association
    holders: azuread_access_package_resource_package_association
    paths: catalog_resource_association_id
    confidence: inferred
    error: InvalidDeleteResourceHasEntitlements
    source: inferred from hashicorp/terraform-provider-azuread#1175
  - held: azuread_application_permission_scope
    by: scope_id
    holders: azuread_application_pre_authorized
    paths: permission_ids
    confidence: inferred
    source: inferred
  - held: [
      azuread_user, azuread_group, azuread_group_without_members, azuread_invitation, azuread_service_principal,
      azuread_application, azuread_application_registration, azuread_application_from_template,
      azuread_administrative_unit, azuread_directory_role,
    ]
    effect: soft
    note: Its memberships, ownerships and assignments end with it.
    source: inferred
  - held: [
      azuread_application_password, azuread_application_certificate, azuread_service_principal_password,
      azuread_service_principal_certificate, azuread_service_principal_token_signing_certificate,
    ]
    effect: soft
    note: Whatever signs in with it is locked out.
    source: inferred

unique:
  # Display names may repeat.
  - types: [
      azuread_group, azuread_group_without_members, azuread_application, azuread_application_registration,
      azuread_application_from_template, azuread_administrative_unit, azuread_named_location,
      azuread_conditional_access_policy, azuread_application_password, azuread_service_principal_password,
    ]
    effect: none
    source: inferred
  - {types: azuread_user, key: user_principal_name, fold: true, source: inferred}
  - {types: azuread_service_principal, key: client_id, silent_if: use_existing, source: inferred}
  - {types: azuread_group_member, key: [group_object_id, member_object_id], source: inferred}
  - types: azuread_administrative_unit_member
    key: [administrative_unit_object_id, member_object_id]
    source: inferred
  - {types: azuread_app_role_assignment, key: [app_role_id, principal_object_id, resource_object_id], source: inferred}
  - types: azuread_directory_role_assignment
    key: [role_id, principal_object_id]
    within: [directory_scope_id, app_scope_id]
    source: inferred
  - {types: azuread_application_federated_identity_credential, key: [application_id, issuer, subject], source: inferred}
  - {types: azuread_application_api_access, key: [application_id, api_client_id], source: inferred}
  - {types: azuread_application_app_role, key: [application_id, role_id], source: inferred}
  - {types: azuread_application_permission_scope, key: [application_id, scope_id], source: inferred}
  - {types: azuread_application_identifier_uri, key: identifier_uri, source: inferred}
  - {types: azuread_application_owner, key: [application_id, owner_object_id], source: inferred}
  - {types: azuread_application_pre_authorized, key: [application_id, authorized_client_id], source: inferred}
  - {types: azuread_application_redirect_uris, key: [application_id, type], source: inferred}
  - {types: azuread_authentication_strength_policy, key: display_name, source: inferred}
  - {types: azuread_access_package_catalog, key: display_name, source: inferred}
  - types: azuread_access_package_resource_catalog_association
    key: [catalog_id, resource_origin_id]
    source: inferred
  - types: azuread_privileged_access_group_assignment_schedule
    key: [group_id, principal_id, assignment_type]
    source: inferred
  - types: azuread_privileged_access_group_eligibility_schedule
    key: [group_id, principal_id, assignment_type]
    source: inferred

inline:
  - parents: azuread_group
    attribute: members
    children: azuread_group_member
    link: group_object_id
    by: object_id
    source: inferred
  - parents: azuread_administrative_unit
    attribute: members
    children: azuread_administrative_unit_member
    link: administrative_unit_object_id
    by: object_id
    source: inferred
