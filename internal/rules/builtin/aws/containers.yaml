# Types: aws_ecs_* aws_eks_* aws_ecr* aws_apprunner_* aws_appmesh_* aws_service_discovery_*
# ECS, EKS, ECR, App Runner, App Mesh and Cloud Map.
version: 1

holds:
  - held: aws_ecs_capacity_provider
    by: name
    holders: aws_ecs_cluster_capacity_providers
    paths: [capacity_providers, default_capacity_provider_strategy.capacity_provider]
    source: API DeleteCapacityProvider, aws#48156
  - held: aws_ecs_capacity_provider
    by: name
    holders: aws_ecs_service
    paths: capacity_provider_strategy.capacity_provider
    source: API DeleteCapacityProvider, aws#48156
  - held: aws_service_discovery_service
    holders: aws_ecs_service
    paths: service_registries.registry_arn
    unless: force_destroy
    error: ResourceInUse
    note: It holds only while instances are registered.
    source: API DeleteService (Cloud Map)
  - held: aws_ecs_task_definition
    by: arn
    holders: aws_ecs_service
    paths: task_definition
    effect: soft
    note: The revision turns inactive, and the service runs on.
    source: API DeregisterTaskDefinition
  - held: aws_ecs_task_definition
    by: arn
    holders: aws_cloudwatch_event_target
    paths: ecs_target.task_definition_arn
    effect: soft
    note: The revision turns inactive, and new tasks fail.
    source: unconfirmed
  - held: aws_ecs_cluster
    by: [id, arn, name]
    holders: aws_ecs_service
    paths: cluster
    error: ClusterContainsServicesException
    source: API DeleteCluster (ECS)
  - held: aws_eks_cluster
    by: [id, name]
    holders: [aws_eks_node_group, aws_eks_fargate_profile]
    paths: cluster_name
    error: ResourceInUseException
    source: API DeleteCluster (EKS)
  - held: aws_eks_cluster
    by: [id, name]
    holders: [
      aws_eks_addon, aws_eks_access_entry, aws_eks_access_policy_association, aws_eks_pod_identity_association,
      aws_eks_identity_provider_config,
    ]
    paths: cluster_name
    effect: detached
    note: It is deleted with its cluster.
    source: inferred
  - held: aws_eks_access_entry
    by: principal_arn
    holders: aws_eks_access_policy_association
    paths: principal_arn
    effect: detached
    note: Its policies are disassociated.
    source: terraform-aws-modules/terraform-aws-eks#2958
  - held: aws_ecr_repository
    by: [id, name]
    holders: [aws_ecr_lifecycle_policy, aws_ecr_repository_policy]
    paths: repository
    effect: detached
    note: The policy is deleted with its repository.
    source: inferred
  - held: [
      aws_apprunner_auto_scaling_configuration_version, aws_apprunner_vpc_connector,
      aws_apprunner_observability_configuration, aws_apprunner_connection,
    ]
    holders: aws_apprunner_service
    paths: "**.*_arn"
    source: API DeleteAutoScalingConfiguration, DeleteVpcConnector, DeleteObservabilityConfiguration, DeleteConnection
  - held: [
      aws_service_discovery_private_dns_namespace, aws_service_discovery_public_dns_namespace,
      aws_service_discovery_http_namespace,
    ]
    holders: aws_service_discovery_service
    paths: [namespace_id, dns_config.namespace_id]
    error: ResourceInUse
    source: API DeleteNamespace (Cloud Map)

  # For every other holder.
  - {held: [aws_ecs_cluster, aws_ecs_service], effect: soft, note: Whatever uses the reference fails from then on., source: inferred}
  - held: aws_ecs_task_definition
    effect: soft
    note: "The revision turns inactive: what runs stays, and new tasks fail."
    source: API DeregisterTaskDefinition
  - {held: aws_ecs_capacity_provider, source: API DeleteCapacityProvider}
  - held: [aws_eks_cluster, aws_eks_node_group, aws_eks_fargate_profile, aws_eks_addon, aws_eks_access_entry]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: [aws_ecr_repository, aws_ecrpublic_repository], effect: soft, note: Its images can no longer be pulled., source: inferred}
  - held: [
      aws_ecr_lifecycle_policy, aws_ecr_repository_policy, aws_ecs_cluster_capacity_providers,
      aws_eks_access_policy_association, aws_eks_pod_identity_association,
    ]
    effect: none
    note: It is a setting or a link of another object, and nothing refers to it.
    source: by nature
  - {held: aws_apprunner_service, effect: soft, note: Whatever uses the reference fails from then on., source: inferred}
  - held: [
      aws_appmesh_mesh, aws_appmesh_virtual_gateway, aws_appmesh_virtual_node, aws_appmesh_virtual_router,
      aws_appmesh_virtual_service,
    ]
    error: ResourceInUseException
    source: API DeleteMesh, DeleteVirtualGateway, DeleteVirtualNode, DeleteVirtualRouter, DeleteVirtualService

indirect:
  - held: aws_ecs_cluster
    holders: aws_autoscaling_group
    equal:
      - holder: arn > aws_ecs_capacity_provider.auto_scaling_group_provider.auto_scaling_group_arn > name > aws_ecs_cluster_capacity_providers.capacity_providers > cluster_name
        held: name
    error: ClusterContainsContainerInstancesException
    note: Its instances are registered in the cluster.
    source: aws#11409, API DeleteCluster

unique:
  - {types: aws_ecs_service, key: name, within: cluster, note: The name stays taken while the service drains., source: API DeleteService}
  - {types: aws_ecr_repository, key: name, error: RepositoryAlreadyExistsException, source: API CreateRepository}
  - {types: aws_ecs_cluster, key: name, effect: silent, source: inferred}
  - {types: aws_ecs_capacity_provider, key: name, source: aws#14393}
  - {types: aws_ecs_cluster_capacity_providers, key: cluster_name, effect: silent, source: inferred}
  - {types: aws_eks_cluster, key: name, error: ResourceInUseException, source: API CreateCluster}
  - types: aws_eks_node_group
    key: [cluster_name, node_group_name]
    prefix: node_group_name_prefix
    prefix_max: 37
    error: ResourceInUseException
    source: API CreateNodegroup
  - {types: aws_eks_fargate_profile, key: [cluster_name, fargate_profile_name], source: inferred}
  - {types: aws_eks_addon, key: [cluster_name, addon_name], error: ResourceInUseException, source: API CreateAddon}
  - {types: aws_eks_access_entry, key: [cluster_name, principal_arn], error: ResourceInUseException, source: API CreateAccessEntry}
  - {types: aws_eks_access_policy_association, key: [cluster_name, principal_arn, policy_arn], effect: silent, source: inferred}
  - types: aws_eks_pod_identity_association
    key: [cluster_name, namespace, service_account]
    error: ResourceInUseException
    source: API CreatePodIdentityAssociation
  - {types: aws_ecr_lifecycle_policy, key: repository, effect: silent, source: API PutLifecyclePolicy}
  - {types: aws_ecr_repository_policy, key: repository, effect: silent, source: inferred}
  - {types: aws_apprunner_service, key: service_name, source: API CreateService}
  - {types: aws_apprunner_connection, key: connection_name, source: API CreateConnection}
  - {types: aws_appmesh_mesh, key: name, source: inferred}
  - {types: aws_appmesh_virtual_node, key: [mesh_name, name], source: inferred}
  - {types: aws_appmesh_virtual_router, key: [mesh_name, name], source: inferred}
  - {types: aws_appmesh_virtual_service, key: [mesh_name, name], source: inferred}
  - {types: aws_appmesh_virtual_gateway, key: [mesh_name, name], source: inferred}
  - {types: aws_appmesh_route, key: [mesh_name, virtual_router_name, name], source: inferred}
  - types: aws_service_discovery_service
    key: name
    within: [namespace_id, dns_config.namespace_id]
    error: ServiceAlreadyExists
    source: API CreateService
  - types: aws_service_discovery_private_dns_namespace
    key: name
    within: vpc
    error: NamespaceAlreadyExists
    source: API CreatePrivateDnsNamespace
  - {types: aws_service_discovery_http_namespace, key: name, error: NamespaceAlreadyExists, source: API CreateHttpNamespace}
  - types: [
      aws_ecs_task_definition, aws_apprunner_auto_scaling_configuration_version,
      aws_apprunner_observability_configuration,
    ]
    effect: none
    source: inferred

logins:
  - types: [aws_eks_access_entry, aws_eks_access_policy_association]
    targets: aws_eks_cluster
    link: cluster_name
    by: [id, name]
    note: Without it, the provider gets Unauthorized from the cluster.
    source: terraform-aws-modules/terraform-aws-eks#2923, terraform-aws-modules/terraform-aws-eks#2903
