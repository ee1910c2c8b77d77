# Check Point. docs/rules.md explains the format and the source marks.
version: 1

holds:
  - held: checkpoint_management_host
    by: name
    holders: checkpoint_management_group
    paths: members
    source: CheckPointSW/terraform-provider-checkpoint#135
  - held: checkpoint_management_service_tcp
    by: name
    holders: checkpoint_management_service_group
    paths: members
    source: CheckPointSW/terraform-provider-checkpoint#152

kinds:
  - id: checkpoint/objects
    types: checkpoint_management_*
    except: [
      checkpoint_management_publish, checkpoint_management_install_policy, checkpoint_management_login,
      checkpoint_management_logout,
    ]
    what: a Check Point object
    effect: hard
    source: inferred from CheckPointSW/terraform-provider-checkpoint#135, CheckPointSW/terraform-provider-checkpoint#152
  - id: checkpoint/actions
    types: [checkpoint_management_publish, checkpoint_management_install_policy]
    what: an action
    observer: true
    source: by nature
