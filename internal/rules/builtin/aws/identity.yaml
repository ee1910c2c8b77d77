# Types: aws_iam_* aws_kms_* aws_secretsmanager_* aws_organizations_* aws_ssoadmin_* aws_identitystore_* aws_ram_* aws_cognito_* aws_directory_service_* aws_cloudhsm_* aws_signer_*
# IAM, keys, secrets, accounts and sign-in.
version: 1

holds:
  - held: aws_iam_server_certificate
    holders: aws_elb
    paths: listener.ssl_certificate_id
    error: DeleteConflict
    source: tf#3746
  - held: aws_iam_server_certificate
    holders: [aws_lb_listener, aws_alb_listener]
    paths: certificate_arn
    confidence: inferred
    error: DeleteConflict
    source: inferred
  - held: aws_iam_server_certificate
    holders: aws_cloudfront_distribution
    paths: viewer_certificate.iam_certificate_id
    confidence: inferred
    error: DeleteConflict
    source: inferred
  - held: aws_iam_policy
    holders: [
      aws_iam_role_policy_attachment, aws_iam_user_policy_attachment, aws_iam_group_policy_attachment,
      aws_iam_policy_attachment,
    ]
    paths: policy_arn
    error: DeleteConflict
    source: API DeletePolicy, aws#8629
  - held: aws_iam_policy
    holders: aws_iam_role_policy_attachments_exclusive
    paths: policy_arns
    error: DeleteConflict
    source: API DeletePolicy, aws#8629
  - held: aws_iam_policy
    holders: aws_iam_role
    paths: [managed_policy_arns, permissions_boundary]
    error: DeleteConflict
    source: aws#32906, gruntwork-io/cloud-nuke#972
  - held: aws_iam_policy
    holders: aws_iam_user
    paths: permissions_boundary
    error: DeleteConflict
    source: aws#32906, gruntwork-io/cloud-nuke#972
  - held: aws_iam_role
    by: [id, name]
    holders: aws_iam_role_policy_attachment
    paths: role
    effect: detached
    note: The provider detaches or deletes every policy of the role first.
    source: code aws_iam_role
  - held: aws_iam_user
    by: [id, name]
    holders: aws_iam_user_policy_attachment
    paths: user
    unless: force_destroy
    error: DeleteConflict
    source: tf#7939
  - held: aws_iam_role
    by: [id, name]
    holders: aws_iam_instance_profile
    paths: role
    effect: detached
    note: The role is removed from the profile.
    source: code aws_iam_role
  - held: aws_iam_instance_profile
    by: [id, name, arn]
    holders: [aws_instance, aws_launch_configuration]
    paths: iam_instance_profile
    effect: soft
    note: The workload loses its rights.
    source: API DeleteInstanceProfile
  - held: aws_iam_instance_profile
    by: [id, name, arn]
    holders: aws_launch_template
    paths: iam_instance_profile
    effect: soft
    note: Running instances stay, and later launches fail.
    source: unconfirmed
  - held: aws_iam_policy
    holders: [aws_iam_user_policy_attachments_exclusive, aws_iam_group_policy_attachments_exclusive]
    paths: policy_arns
    error: DeleteConflict
    source: API DeletePolicy
  - held: aws_iam_role
    by: [id, name]
    holders: [
      aws_iam_role_policy, aws_iam_policy_attachment, aws_iam_role_policy_attachments_exclusive,
      aws_iam_role_policies_exclusive,
    ]
    paths: role*
    effect: detached
    note: The provider detaches or deletes every policy of the role first.
    source: code aws_iam_role
  - held: aws_iam_user
    by: [id, name]
    holders: [aws_iam_access_key, aws_iam_user_login_profile, aws_iam_user_policy]
    paths: user
    unless: force_destroy
    error: DeleteConflict
    source: API DeleteUser (IAM)
  - held: aws_iam_user
    by: [id, name]
    holders: [aws_iam_group_membership, aws_iam_user_group_membership]
    paths: user*
    effect: detached
    note: The provider takes the user out of its groups first.
    source: inferred
  - held: aws_iam_group
    by: [id, name]
    holders: [
      aws_iam_group_membership, aws_iam_user_group_membership, aws_iam_group_policy, aws_iam_group_policy_attachment,
      aws_iam_policy_attachment,
    ]
    paths: group*
    error: DeleteConflict
    source: API DeleteGroup (IAM)
  - held: aws_organizations_policy
    holders: aws_organizations_policy_attachment
    paths: policy_id
    error: PolicyInUseException
    source: API DeletePolicy (Organizations)
  - held: aws_organizations_organizational_unit
    holders: [aws_organizations_account, aws_organizations_organizational_unit]
    paths: parent_id
    error: OrganizationalUnitNotEmptyException
    source: API DeleteOrganizationalUnit
  - held: aws_ssoadmin_permission_set
    by: arn
    holders: aws_ssoadmin_account_assignment
    paths: permission_set_arn
    confidence: inferred
    error: ConflictException
    source: inferred from aws-samples/aws-iam-identity-center-extensions#89
  - held: aws_cognito_user_pool
    holders: aws_cognito_user_pool_domain
    paths: user_pool_id
    confidence: inferred
    error: InvalidParameterException
    source: inferred

  # For every other holder.
  - held: aws_iam_role
    by: arn
    effect: soft
    note: The workload loses its rights.
    source: API DeleteRole lists only policies and profiles as blockers
  - held: aws_kms_key
    by: [id, arn]
    effect: soft
    note: Deletion is scheduled, and the key stops working.
    source: API ScheduleKeyDeletion
  - held: aws_secretsmanager_secret
    by: [id, arn]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - {held: aws_kms_alias, by: arn, effect: soft, note: Whatever uses the reference fails from then on., source: unconfirmed}
  - {held: aws_iam_policy, effect: soft, note: Only attachments and permissions boundaries hold a policy., source: API DeletePolicy}
  - {held: aws_iam_server_certificate, error: DeleteConflict, source: API DeleteServerCertificate}
  - held: [aws_iam_user, aws_iam_group, aws_iam_access_key, aws_iam_instance_profile, aws_iam_service_linked_role]
    effect: soft
    note: The workload loses its rights.
    source: inferred
  - held: [aws_iam_openid_connect_provider, aws_iam_saml_provider]
    effect: soft
    note: Roles that trust it can no longer be assumed.
    source: API DeleteOpenIDConnectProvider, DeleteSAMLProvider
  - held: [
      aws_iam_role_policy, aws_iam_user_policy, aws_iam_group_policy, aws_iam_*_attachment, aws_iam_*_exclusive,
      aws_iam_*_membership, aws_kms_key_policy, aws_kms_grant, aws_secretsmanager_secret_policy,
      aws_secretsmanager_secret_rotation, aws_organizations_policy_attachment, aws_ssoadmin_*_attachment,
      aws_ssoadmin_permission_set_inline_policy, aws_ssoadmin_account_assignment,
    ]
    effect: none
    note: It is a setting or a link of another object, and nothing refers to it.
    source: by nature
  - held: [aws_kms_external_key, aws_kms_replica_key]
    effect: soft
    note: Deletion is scheduled, and the key stops working.
    source: API ScheduleKeyDeletion
  - {held: aws_secretsmanager_secret_version, effect: soft, note: Whatever uses the reference fails from then on., source: inferred}
  - held: [
      aws_organizations_organizational_unit, aws_organizations_account, aws_identitystore_user,
      aws_identitystore_group, aws_ram_resource_share,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: aws_ssoadmin_permission_set, effect: soft, note: What belongs to it goes with it., source: inferred}
  - held: [
      aws_cognito_user_pool, aws_cognito_user_pool_client, aws_cognito_user_pool_domain,
      aws_cognito_identity_provider, aws_cognito_resource_server, aws_cognito_user_group, aws_cognito_identity_pool,
    ]
    effect: soft
    note: Those who depend on it can no longer sign in.
    source: API DeleteUserPool, DeleteUserPoolClient, DeleteIdentityProvider, DeleteResourceServer
  - {held: aws_directory_service_directory, confidence: inferred, source: inferred}
  - {held: aws_cloudhsm_v2_cluster, source: API DeleteCluster (CloudHSM)}

indirect:
  - id: indirect/aws_iam_role_policy/aws_ecs_service/role_name
    held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_ecs_service
    equal:
      - holder: iam_role
        held: role
    note: Without its rights the service can stick in DRAINING.
    source: cloudposse/terraform-aws-ecs-alb-service-task#187, aws#3414
  - id: indirect/aws_iam_role_policy/aws_ecs_service/role_arn
    held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_ecs_service
    equal:
      - holder: iam_role > aws_iam_role.arn > name
        held: role
    note: Without its rights the service can stick in DRAINING.
    source: cloudposse/terraform-aws-ecs-alb-service-task#187, aws#3414
  - id: indirect/aws_iam_role_policy/aws_ecs_service/execution_role
    held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_ecs_service
    equal:
      - holder: task_definition > aws_ecs_task_definition.arn > execution_role_arn > aws_iam_role.arn > name
        held: role
    note: Without its rights the service can stick in DRAINING.
    source: cloudposse/terraform-aws-ecs-alb-service-task#187, aws#3414
  - id: indirect/aws_iam_role_policy/aws_ecs_service/task_role
    held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_ecs_service
    equal:
      - holder: task_definition > aws_ecs_task_definition.arn > task_role_arn > aws_iam_role.arn > name
        held: role
    note: Without its rights the service can stick in DRAINING.
    source: cloudposse/terraform-aws-ecs-alb-service-task#187, aws#3414
  - held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_lambda_function
    when: {vpc_config.subnet_ids: "*"}
    equal:
      - holder: role > aws_iam_role.arn > name
        held: role
    note: Without its rights it leaves interfaces behind, which hold the subnet and the group.
    source: aws#9495
  - held: [aws_iam_role_policy, aws_iam_role_policy_attachment]
    holders: aws_eks_node_group
    equal:
      - holder: node_role_arn > aws_iam_role.arn > name
        held: role
    note: Without its rights it leaves interfaces behind, which hold the subnet and the group.
    source: aws#9495

unique:
  - {types: aws_iam_role, key: name, fold: true, prefix: name_prefix, prefix_max: 38, error: EntityAlreadyExists, source: API CreateRole}
  - types: aws_iam_policy
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 102
    error: EntityAlreadyExists
    source: API CreatePolicy
  - types: aws_iam_instance_profile
    key: name
    fold: true
    prefix: name_prefix
    prefix_max: 102
    error: EntityAlreadyExists
    source: API CreateInstanceProfile
  - {types: aws_kms_alias, key: name, prefix: name_prefix, prefix_max: 230, error: AlreadyExistsException, source: API CreateAlias}
  - types: aws_secretsmanager_secret
    key: name
    prefix: name_prefix
    prefix_max: 486
    reserved: for the recovery window, 7 to 30 days after the delete
    reserved_unless: {recovery_window_in_days: 0}
    error: ResourceExistsException
    source: API CreateSecret, DeleteSecret
  - {types: aws_iam_role_policy_attachment, key: [role, policy_arn], effect: silent, source: "aws#32529, tf#10918"}
  - {types: aws_iam_user_policy_attachment, key: [user, policy_arn], effect: silent, source: "aws#32529, tf#10918"}
  - {types: aws_iam_group_policy_attachment, key: [group, policy_arn], effect: silent, source: "aws#32529, tf#10918"}
  - types: aws_iam_role_policy
    key: [role, name]
    effect: silent
    prefix: name_prefix
    prefix_max: 102
    source: API PutRolePolicy overwrites
  - {types: aws_iam_user, key: name, fold: true, error: EntityAlreadyExists, source: API CreateUser}
  - {types: aws_iam_group, key: name, fold: true, error: EntityAlreadyExists, source: API CreateGroup}
  - types: aws_iam_server_certificate
    key: name
    prefix: name_prefix
    prefix_max: 102
    error: EntityAlreadyExists
    source: API UploadServerCertificate
  - {types: aws_iam_openid_connect_provider, key: url, error: EntityAlreadyExists, source: API CreateOpenIDConnectProvider}
  - {types: aws_iam_saml_provider, key: name, error: EntityAlreadyExists, source: API CreateSAMLProvider}
  - {types: aws_iam_service_linked_role, key: aws_service_name, within: custom_suffix, source: API CreateServiceLinkedRole}
  - {types: aws_iam_user_login_profile, key: user, error: EntityAlreadyExists, source: API CreateLoginProfile}
  - {types: aws_iam_user_policy, key: [user, name], effect: silent, prefix: name_prefix, prefix_max: 102, source: API PutUserPolicy}
  - {types: aws_iam_group_policy, key: [group, name], effect: silent, prefix: name_prefix, prefix_max: 102, source: API PutGroupPolicy}
  - {types: aws_iam_user_group_membership, key: [user, groups], effect: silent, source: inferred}
  - {types: aws_iam_group_membership, key: [group, users], effect: silent, source: inferred}
  - {types: aws_kms_key_policy, key: key_id, effect: silent, source: inferred}
  - {types: aws_secretsmanager_secret_policy, key: secret_arn, effect: silent, source: inferred}
  - {types: aws_organizations_policy, key: name, within: type, error: DuplicatePolicyException, source: API CreatePolicy}
  - types: aws_organizations_organizational_unit
    key: [parent_id, name]
    error: DuplicateOrganizationalUnitException
    source: API CreateOrganizationalUnit
  - types: aws_organizations_policy_attachment
    key: [policy_id, target_id]
    error: DuplicatePolicyAttachmentException
    source: API AttachPolicy
  - {types: aws_ssoadmin_permission_set, key: [instance_arn, name], source: inferred}
  - {types: aws_ssoadmin_account_assignment, key: [permission_set_arn, principal_id, target_id], source: inferred}
  - {types: aws_ssoadmin_managed_policy_attachment, key: [permission_set_arn, managed_policy_arn], source: inferred}
  - {types: aws_ssoadmin_permission_set_inline_policy, key: permission_set_arn, effect: silent, source: inferred}
  - {types: aws_identitystore_user, key: [identity_store_id, user_name], source: API CreateUser}
  - {types: aws_identitystore_group, key: [identity_store_id, display_name], source: inferred}
  - {types: aws_identitystore_group_membership, key: [group_id, member_id], source: inferred}
  - {types: aws_ram_resource_association, key: [resource_share_arn, resource_arn], source: inferred}
  - {types: aws_ram_principal_association, key: [resource_share_arn, principal], source: inferred}
  - {types: aws_cognito_user_pool_domain, key: domain, source: inferred}
  - types: aws_cognito_identity_provider
    key: [user_pool_id, provider_name]
    error: DuplicateProviderException
    source: API CreateIdentityProvider
  - {types: aws_cognito_resource_server, key: [user_pool_id, identifier], source: API CreateResourceServer}
  - {types: aws_cognito_user_group, key: [user_pool_id, name], error: GroupExistsException, source: API CreateGroup}
  - {types: [aws_cognito_user_pool, aws_cognito_user_pool_client, aws_ram_resource_share, aws_kms_grant], effect: none, source: inferred}
  - {types: aws_signer_signing_profile, key: name, reserved: "for good, as a profile is only cancelled", source: inferred}

inline:
  - parents: aws_iam_role
    attribute: managed_policy_arns
    children: aws_iam_role_policy_attachment
    link: role
    by: [id, name]
    source: aws#27067
  - parents: aws_iam_role
    attribute: managed_policy_arns
    children: aws_iam_policy_attachment
    link: roles
    by: [id, name]
    source: unconfirmed
  - parents: aws_iam_role
    attribute: managed_policy_arns
    children: aws_iam_role_policy_attachments_exclusive
    link: role_name
    by: [id, name]
    source: unconfirmed
  - parents: aws_iam_role
    attribute: inline_policy
    children: aws_iam_role_policy
    link: role
    by: [id, name]
    source: unconfirmed
  - parents: aws_iam_policy_attachment
    children: [
      aws_iam_policy_attachment, aws_iam_role_policy_attachment, aws_iam_user_policy_attachment,
      aws_iam_group_policy_attachment,
    ]
    link: policy_arn
    by: policy_arn
    source: tf#4165, aws#10459

outside:
  - types: aws_iam_policy
    lookup: aws iam list-entities-for-policy --policy-arn {arn}
    source: unconfirmed
