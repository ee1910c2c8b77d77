# Types: aws_instance aws_spot_* aws_ami* aws_key_pair aws_launch_* aws_ebs_* aws_volume_* aws_placement_group aws_ec2_host aws_ec2_capacity_* aws_*autoscaling_* aws_imagebuilder_* aws_batch_* aws_elastic_beanstalk_* aws_licensemanager_* aws_lightsail_* aws_workspaces_*
# Instances, images, scaling and batch jobs.
version: 1

holds:
  - held: aws_launch_configuration
    by: [id, name]
    holders: aws_autoscaling_group
    paths: launch_configuration
    error: ResourceInUse
    source: tf#532, aws#8485
  - held: aws_placement_group
    by: [id, name]
    holders: aws_instance
    paths: placement_group
    source: API DeletePlacementGroup
  - held: aws_ebs_volume
    holders: aws_volume_attachment
    paths: volume_id
    source: API DeleteVolume
  - held: aws_ebs_snapshot
    holders: aws_ami
    paths: ebs_block_device.snapshot_id
    source: API DeleteSnapshot
  - held: aws_batch_compute_environment
    by: arn
    holders: aws_batch_job_queue
    paths: compute_environment_order.compute_environment
    error: ClientException
    source: API DeleteComputeEnvironment
  - held: aws_instance
    holders: aws_eip
    paths: [instance, network_interface]
    effect: detached
    note: The address is disassociated.
    source: unconfirmed
  - held: aws_instance
    holders: aws_eip_association
    paths: [instance_id, network_interface_id]
    effect: detached
    note: The address is disassociated.
    source: unconfirmed
  - held: aws_instance
    holders: [aws_volume_attachment, aws_network_interface_attachment]
    paths: instance_id
    effect: detached
    note: A terminated instance lets go of its volumes and interfaces.
    source: unconfirmed
  - held: [aws_ami, aws_ami_copy, aws_ami_from_instance]
    holders: aws_instance
    paths: ami
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeregisterImage
  - held: [aws_ami, aws_ami_copy, aws_ami_from_instance]
    holders: [aws_launch_template, aws_launch_configuration]
    paths: image_id
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeregisterImage
  - held: aws_key_pair
    by: [id, key_name]
    holders: [aws_instance, aws_launch_template, aws_launch_configuration]
    paths: key_name
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeleteKeyPair names no precondition
  - held: aws_launch_template
    holders: [aws_instance, aws_autoscaling_group, aws_eks_node_group]
    paths: launch_template.id
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeleteLaunchTemplate names no precondition
  - held: aws_launch_template
    holders: aws_autoscaling_group
    paths: mixed_instances_policy.**.launch_template_id
    effect: soft
    note: Running instances stay, and later launches fail.
    source: API DeleteLaunchTemplate names no precondition
  - held: aws_instance
    holders: [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
    paths: target_id
    effect: soft
    note: The target stops getting traffic.
    source: unconfirmed
  - held: aws_instance
    holders: aws_elb
    paths: instances
    effect: soft
    note: The instance is deregistered.
    source: unconfirmed
  - held: [aws_instance, aws_ebs_volume]
    holders: aws_cloudwatch_metric_alarm
    paths: [dimensions, metric_query.metric.dimensions]
    effect: soft
    note: The alarm gets no more data.
    source: unconfirmed
  - held: aws_autoscaling_policy
    by: arn
    holders: aws_cloudwatch_metric_alarm
    paths: [alarm_actions, ok_actions, insufficient_data_actions]
    effect: soft
    note: The action fails.
    source: unconfirmed
  - held: aws_instance
    holders: aws_network_interface
    paths: attachment.instance
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: aws_instance
    holders: aws_route
    paths: instance_id
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: aws_ebs_volume
    holders: aws_instance
    paths: ebs_block_device.volume_id
    effect: none
    note: The attribute only reports an attachment.
    source: unconfirmed
  - held: aws_ebs_snapshot
    holders: aws_ebs_volume
    paths: snapshot_id
    effect: none
    note: A volume does not need the snapshot that it came from.
    source: unconfirmed
  - held: aws_ebs_volume
    holders: aws_ebs_snapshot
    paths: volume_id
    effect: none
    note: A snapshot outlives its volume.
    source: unconfirmed
  - held: aws_instance
    holders: aws_ami_from_instance
    paths: source_instance_id
    effect: none
    note: An image outlives its instance.
    source: unconfirmed
  - held: aws_autoscaling_group
    by: [id, name]
    holders: [
      aws_autoscaling_attachment, aws_autoscaling_policy, aws_autoscaling_schedule, aws_autoscaling_lifecycle_hook,
    ]
    paths: autoscaling_group_name
    effect: detached
    note: They are deleted with the group.
    source: API DeleteAutoScalingGroup
  - held: aws_placement_group
    by: [id, name]
    holders: aws_autoscaling_group
    paths: placement_group
    confidence: inferred
    note: It holds only through running instances.
    source: inferred from API DeletePlacementGroup
  - held: aws_ec2_host
    holders: aws_instance
    paths: host_id
    source: API ReleaseHosts
  - held: aws_appautoscaling_target
    by: resource_id
    holders: [aws_appautoscaling_policy, aws_appautoscaling_scheduled_action]
    paths: resource_id
    effect: detached
    note: Policies and scheduled actions are deleted with their target.
    source: API DeregisterScalableTarget
  - held: aws_imagebuilder_component
    by: arn
    holders: [aws_imagebuilder_image_recipe, aws_imagebuilder_container_recipe]
    paths: component.component_arn
    error: ResourceDependencyException
    source: API DeleteComponent
  - held: [
      aws_imagebuilder_container_recipe, aws_imagebuilder_image_recipe, aws_imagebuilder_distribution_configuration,
      aws_imagebuilder_infrastructure_configuration, aws_imagebuilder_workflow,
    ]
    by: arn
    holders: aws_imagebuilder_image_pipeline
    paths: ["*_arn", workflow.workflow_arn]
    error: ResourceDependencyException
    source: API DeleteContainerRecipe, DeleteImageRecipe, DeleteDistributionConfiguration, DeleteInfrastructureConfiguration, DeleteWorkflow
  - held: aws_elastic_beanstalk_application
    by: name
    holders: aws_elastic_beanstalk_environment
    paths: application
    source: API DeleteApplication (Elastic Beanstalk)
  - held: aws_elastic_beanstalk_application_version
    by: name
    holders: aws_elastic_beanstalk_environment
    paths: version_label
    source: API DeleteApplicationVersion

  # For every other holder.
  - held: [
      aws_instance, aws_spot_instance_request, aws_ami, aws_ami_copy, aws_ami_from_instance, aws_key_pair,
      aws_launch_template, aws_ebs_volume, aws_ebs_snapshot, aws_ebs_snapshot_copy, aws_ec2_capacity_reservation,
      aws_autoscaling_group, aws_autoscaling_policy,
    ]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: aws_placement_group, effect: soft, note: Later launches fail., source: inferred}
  - held: [aws_appautoscaling_target, aws_appautoscaling_policy]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: aws_batch_scheduling_policy, source: API DeleteSchedulingPolicy}
  - {held: [aws_batch_job_definition, aws_batch_job_queue], effect: soft, note: New jobs fail., source: inferred}
  - {held: aws_licensemanager_license_configuration, source: API DeleteLicenseConfiguration}
  - {held: aws_lightsail_certificate, source: API DeleteCertificate (Lightsail)}
  - {held: aws_lightsail_disk, source: API DeleteDisk}
  - {held: aws_workspaces_ip_group, source: API DeleteIpGroup}

unique:
  - types: aws_launch_configuration
    key: name
    prefix: name_prefix
    prefix_max: 229
    error: AlreadyExists
    source: API CreateLaunchConfiguration
  - types: aws_autoscaling_group
    key: name
    prefix: name_prefix
    prefix_max: 229
    error: AlreadyExists
    source: API CreateAutoScalingGroup
  - types: aws_launch_template
    key: name
    prefix: name_prefix
    prefix_max: 99
    error: InvalidLaunchTemplateName.AlreadyExistsException
    source: unconfirmed
  - types: aws_key_pair
    key: key_name
    prefix: key_name_prefix
    prefix_max: 229
    error: InvalidKeyPair.Duplicate
    source: API CreateKeyPair
  - types: [aws_imagebuilder_component, aws_imagebuilder_workflow]
    effect: none
    note: Changed content under the same name and version makes a new build.
    source: API CreateComponent
  - {types: aws_placement_group, key: name, source: API CreatePlacementGroup}
  - {types: [aws_ami, aws_ami_copy, aws_ami_from_instance], key: name, error: InvalidAMIName.Duplicate, source: inferred}
  - {types: aws_volume_attachment, key: [instance_id, device_name], source: inferred}
  - {types: aws_autoscaling_policy, key: [autoscaling_group_name, name], effect: silent, source: API PutScalingPolicy}
  - types: aws_autoscaling_schedule
    key: [autoscaling_group_name, scheduled_action_name]
    effect: silent
    source: API PutScheduledUpdateGroupAction
  - {types: aws_autoscaling_lifecycle_hook, key: [autoscaling_group_name, name], effect: silent, source: API PutLifecycleHook}
  - {types: aws_autoscaling_attachment, key: [autoscaling_group_name, lb_target_group_arn|elb], effect: silent, source: inferred}
  - {types: aws_appautoscaling_target, key: [resource_id, scalable_dimension], effect: silent, source: API RegisterScalableTarget}
  - {types: aws_appautoscaling_policy, key: [resource_id, scalable_dimension, name], effect: silent, source: API PutScalingPolicy}
  - types: aws_appautoscaling_scheduled_action
    key: [resource_id, name]
    within: scalable_dimension
    effect: silent
    source: API PutScheduledAction
  - {types: aws_batch_compute_environment, key: name, prefix: name_prefix, prefix_max: 102, source: inferred}
  - {types: aws_batch_job_queue, key: name, source: inferred}
  - {types: aws_batch_scheduling_policy, key: name, source: inferred}
  - {types: aws_imagebuilder_image_recipe, key: [name, version], error: ResourceAlreadyExistsException, source: API CreateImageRecipe}
  - types: aws_imagebuilder_container_recipe
    key: [name, version]
    error: ResourceAlreadyExistsException
    source: API CreateContainerRecipe
  - types: aws_imagebuilder_distribution_configuration
    key: name
    error: ResourceAlreadyExistsException
    source: API CreateDistributionConfiguration
  - types: aws_imagebuilder_infrastructure_configuration
    key: name
    error: ResourceAlreadyExistsException
    source: API CreateInfrastructureConfiguration
  - {types: aws_imagebuilder_image_pipeline, key: name, error: ResourceAlreadyExistsException, source: API CreateImagePipeline}
  - {types: aws_elastic_beanstalk_application, key: name, source: API CreateApplication}
  - {types: aws_elastic_beanstalk_application_version, key: [application, name], source: inferred}
  - {types: aws_elastic_beanstalk_environment, key: name, source: inferred}
  - {types: aws_batch_job_definition, effect: none, source: inferred}

slow:
  - holders: aws_batch_job_queue
    held: aws_batch_compute_environment
    delay: a moment later
    source: pulumi/pulumi-aws#6233, aws#2044

inline:
  - parents: aws_instance
    attribute: vpc_security_group_ids
    children: aws_network_interface_sg_attachment
    link: network_interface_id
    by: primary_network_interface_id
    source: docs aws_network_interface_sg_attachment
  # An instance reports the groups of its first interface, which may be a resource of its own.
  - parents: aws_instance
    attribute: vpc_security_group_ids
    children: aws_network_interface
    link: id
    by: primary_network_interface_id
    source: unconfirmed
  - parents: aws_autoscaling_group
    attribute: target_group_arns
    children: aws_autoscaling_attachment
    link: autoscaling_group_name
    when: {lb_target_group_arn: "*"}
    by: [id, name]
    source: docs aws_autoscaling_attachment
  - parents: aws_autoscaling_group
    attribute: load_balancers
    children: aws_autoscaling_attachment
    link: autoscaling_group_name
    when: {elb: "*"}
    by: [id, name]
    source: docs aws_autoscaling_attachment
  - parents: aws_instance
    attribute: ebs_block_device
    children: aws_volume_attachment
    link: instance_id
    source: unconfirmed

wrong_values:
  - types: aws_instance
    path: security_groups
    matches: ^sg-[0-9a-f]+$
    refers: [aws_security_group.id, aws_default_security_group.id]
    wants: names
    given: ids
    replaces: true
    use: vpc_security_group_ids
    source: aws#5591, tf#13749
  - types: aws_instance
    path: vpc_security_group_ids
    unless: ^sg-
    refers: aws_security_group.name
    wants: ids
    given: names
    fix: Use the group's id.
    source: unconfirmed
  - types: aws_instance
    path: root_block_device.kms_key_id
    matches: ^(alias/|arn:.*:alias/|mrk-|[0-9a-f]{8}-)
    refers: [aws_kms_key.id, aws_kms_key.key_id, aws_kms_alias.name, aws_kms_alias.arn]
    wants: a key's arn
    given: a key id or an alias
    replaces: true
    fix: Use the key's arn.
    source: unconfirmed
