# GitLab. docs/rules.md explains the format and the source marks.
version: 1

providers:
  - types: gitlab_*
    scope: project
    source: by nature

holds:
  - held: gitlab_member_role
    by: [id, iid]
    holders: [
      gitlab_group_membership, gitlab_project_membership, gitlab_group_saml_link, gitlab_group_ldap_link,
      gitlab_group_share_group,
    ]
    paths: member_role_id
    confidence: inferred
    source: inferred
  - held: gitlab_group
    holders: gitlab_project
    paths: namespace_id
    confidence: inferred
    note: The delete succeeds, and takes the project with it.
    source: inferred from gitlabhq/terraform-provider-gitlab#574

  # Text, under names that other providers use for links.
  - held: "*"
    holders: gitlab_repository_file
    paths: [content, "*commit_message"]
    effect: none
    source: by nature
  - held: [
      gitlab_user, gitlab_project, gitlab_group, gitlab_*_label, gitlab_label, gitlab_*_token, gitlab_deploy_key,
      gitlab_runner, gitlab_user_runner, gitlab_compliance_framework, gitlab_project_environment,
      gitlab_project_milestone, gitlab_topic, gitlab_*_hook, gitlab_branch_protection, gitlab_pipeline_schedule,
    ]
    effect: soft
    source: inferred

kinds:
  - id: gitlab/variables
    types: gitlab_*_variable
    what: a stored value
    observer: true
    source: by nature

delete_flags:
  - types: gitlab_project
    when: {archive_on_destroy: "true"}
    effect: kept
    note: The project is archived, and keeps its path.
    source: schema of 16.4.1

unique:
  - types: gitlab_project
    key: name
    within: namespace_id
    note: Where deletion is delayed, the old project may keep its path for days.
    source: gitlabhq/terraform-provider-gitlab#263
  - types: gitlab_group
    key: path
    within: parent_id
    fold: true
    note: Where deletion is delayed, the old group may keep its path for days.
    source: gitlabhq/terraform-provider-gitlab#263
  - types: gitlab_group_membership
    key: [group_id, user_id]
    error: Member already exists
    source: gitlabhq/terraform-provider-gitlab#993
  - types: gitlab_project_membership
    key: [project, user_id]
    source: inferred from gitlabhq/terraform-provider-gitlab#993
  - {types: gitlab_project_share_group, key: [project, group_id], source: inferred}
  - {types: gitlab_group_share_group, key: [group_id, share_group_id], source: inferred}
  - {types: gitlab_project_variable, key: [project, key], within: environment_scope, source: inferred}
  - {types: gitlab_group_variable, key: [group, key], within: environment_scope, source: inferred}
  - {types: gitlab_instance_variable, key: key, source: inferred}
  - {types: gitlab_pipeline_schedule_variable, key: [pipeline_schedule_id, key], source: inferred}
  - {types: gitlab_branch_protection, key: [project, branch], source: inferred}
  - {types: gitlab_tag_protection, key: [project, tag], source: inferred}
  - {types: gitlab_project_protected_environment, key: [project, environment], source: inferred}
  - {types: gitlab_branch, key: [project, name], source: inferred}
  - {types: gitlab_project_tag, key: [project, name], source: inferred}
  - {types: [gitlab_project_label, gitlab_label], key: [project, name], source: inferred}
  - {types: gitlab_project_environment, key: [project, name], source: inferred}
  - {types: gitlab_project_approval_rule, key: [project, name], source: inferred}
  - {types: gitlab_cluster_agent, key: [project, name], source: inferred}
  - {types: gitlab_group_label, key: [group, name], source: inferred}
  - {types: gitlab_group_saml_link, key: [group, saml_group_name], source: inferred}
  - {types: gitlab_user, key: username, fold: true, source: inferred}
  - {types: gitlab_topic, key: name, source: inferred}
  - {types: gitlab_pages_domain, key: domain, fold: true, source: inferred}
  - {types: gitlab_repository_file, key: [project, branch, file_path], silent_if: overwrite_on_create, source: inferred}
  - types: [
      gitlab_*_access_token, gitlab_deploy_token, gitlab_*_hook, gitlab_*_badge, gitlab_pipeline_schedule,
      gitlab_pipeline_trigger,
    ]
    effect: none
    source: inferred

versioned:
  - names: [
      gitlab_group_ldap_link.member_role_id, gitlab_group_membership.member_role_id,
      gitlab_group_saml_link.member_role_id, gitlab_group_share_group.member_role_id, gitlab_member_role,
      gitlab_project_membership.member_role_id,
    ]
    versions: later than 16.4.1
    source: schema of 18.6.1
