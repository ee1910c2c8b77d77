# Types: aws_lambda_* aws_sfn_* aws_api_gateway_* aws_apigatewayv2_* aws_appsync_* aws_amplify_*
# Lambda, Step Functions, API Gateway and AppSync.
version: 1

holds:
  - held: aws_api_gateway_deployment
    holders: aws_api_gateway_stage
    paths: deployment_id
    error: BadRequestException
    source: tf#25495, API DeleteDeployment
  - held: aws_api_gateway_authorizer
    holders: aws_api_gateway_method
    paths: authorizer_id
    error: ConflictException
    note: The provider hides the refusal, and leaves the authorizer behind.
    source: aws#14812, aws#41401
  - held: aws_apigatewayv2_authorizer
    holders: aws_apigatewayv2_route
    paths: authorizer_id
    error: ConflictException
    source: anomalyco/sst#5586
  - held: aws_apigatewayv2_integration
    holders: aws_apigatewayv2_route
    paths: target
    error: ConflictException
    source: milliHQ/terraform-aws-next-js#247
  - held: aws_lambda_code_signing_config
    holders: aws_lambda_function
    paths: code_signing_config_arn
    source: API DeleteCodeSigningConfig
  - held: aws_lambda_function
    by: arn
    holders: aws_cloudfront_distribution
    paths: "*_cache_behavior.lambda_function_association.lambda_arn"
    error: InvalidParameterValueException
    source: aws#1721, aws#5818
  - held: aws_lambda_layer_version
    holders: aws_lambda_function
    paths: layers
    effect: soft
    note: Functions keep a copy.
    source: API DeleteLayerVersion
  - held: aws_lambda_function
    holders: [aws_lb_target_group_attachment, aws_alb_target_group_attachment]
    paths: target_id
    effect: soft
    note: The target stops getting traffic.
    source: unconfirmed
  - held: aws_lambda_function
    by: id
    holders: aws_lambda_event_source_mapping
    paths: function_name
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: unconfirmed
  - held: aws_lambda_function
    by: [id, arn]
    holders: [
      aws_lambda_permission, aws_lambda_alias, aws_lambda_function_url, aws_lambda_function_event_invoke_config,
      aws_lambda_provisioned_concurrency_config,
    ]
    paths: function_name
    effect: detached
    note: It is deleted with its function.
    source: inferred
  - held: aws_api_gateway_vpc_link
    holders: aws_api_gateway_integration
    paths: connection_id
    error: BadRequestException
    note: A deployed stage holds it too, until the API is deployed again.
    source: aws#12195, tf#18392
  - held: aws_api_gateway_model
    by: name
    holders: [aws_api_gateway_method, aws_api_gateway_method_response]
    paths: re*_models
    confidence: inferred
    error: ConflictException
    source: inferred
  - held: aws_api_gateway_request_validator
    holders: aws_api_gateway_method
    paths: request_validator_id
    confidence: inferred
    error: ConflictException
    source: inferred
  - held: aws_api_gateway_client_certificate
    holders: [aws_api_gateway_stage, aws_apigatewayv2_stage]
    paths: client_certificate_id
    confidence: inferred
    error: BadRequestException
    source: inferred
  - held: aws_api_gateway_rest_api
    holders: [aws_api_gateway_base_path_mapping, aws_apigatewayv2_api_mapping]
    paths: api_id
    confidence: inferred
    error: BadRequestException
    source: inferred from gruntwork-io/cloud-nuke#370
  - held: aws_api_gateway_stage
    by: stage_name
    holders: aws_api_gateway_base_path_mapping
    paths: stage_name
    confidence: inferred
    error: BadRequestException
    source: inferred from gruntwork-io/cloud-nuke#370
  - held: aws_apigatewayv2_api
    holders: aws_apigatewayv2_api_mapping
    paths: api_id
    error: BadRequestException
    source: gruntwork-io/cloud-nuke#370
  - held: aws_apigatewayv2_stage
    by: [id, name]
    holders: aws_apigatewayv2_api_mapping
    paths: stage
    confidence: inferred
    error: BadRequestException
    source: inferred from gruntwork-io/cloud-nuke#370
  - held: aws_apigatewayv2_deployment
    holders: aws_apigatewayv2_stage
    paths: deployment_id
    confidence: inferred
    error: BadRequestException
    source: inferred from tf#25495
  - held: aws_apigatewayv2_vpc_link
    holders: aws_apigatewayv2_integration
    paths: connection_id
    confidence: inferred
    error: BadRequestException
    source: inferred from aws#12195
  - held: aws_appsync_function
    by: function_id
    holders: aws_appsync_resolver
    paths: pipeline_config.functions
    error: BadRequestException
    source: aws#15480
  - held: aws_appsync_datasource
    by: name
    holders: [aws_appsync_resolver, aws_appsync_function]
    paths: data_source
    confidence: inferred
    error: BadRequestException
    source: inferred from sid88in/serverless-appsync-plugin#394
  - held: [aws_appsync_domain_name, aws_appsync_graphql_api]
    holders: aws_appsync_domain_name_api_association
    paths: [domain_name, api_id]
    confidence: inferred
    source: inferred

  # For every other holder.
  - {held: aws_lambda_function, by: arn, effect: soft, note: Whatever uses the reference fails from then on., source: unconfirmed}
  - held: [aws_lambda_alias, aws_lambda_function_url, aws_lambda_event_source_mapping]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - {held: aws_lambda_layer_version, effect: soft, note: Functions keep a copy., source: API DeleteLayerVersion}
  - {held: aws_lambda_capacity_provider, source: API DeleteCapacityProvider (Lambda)}
  - held: [
      aws_lambda_permission, aws_lambda_layer_version_permission, aws_lambda_function_event_invoke_config,
      aws_lambda_invocation,
    ]
    effect: none
    note: It is a setting or a link of another object, and nothing refers to it.
    source: by nature
  - held: [aws_sfn_state_machine, aws_sfn_activity, aws_sfn_alias]
    effect: soft
    note: Whatever uses the reference fails from then on.
    source: inferred
  - held: [
      aws_api_gateway_rest_api, aws_api_gateway_resource, aws_api_gateway_method, aws_api_gateway_method_response,
      aws_api_gateway_integration, aws_api_gateway_integration_response, aws_api_gateway_stage,
      aws_api_gateway_domain_name, aws_api_gateway_api_key, aws_api_gateway_usage_plan, aws_apigatewayv2_api,
      aws_apigatewayv2_route, aws_apigatewayv2_stage, aws_apigatewayv2_domain_name,
    ]
    effect: soft
    note: What belongs to it goes with it.
    source: inferred
  - held: [aws_appsync_graphql_api, aws_amplify_app, aws_amplify_branch]
    effect: soft
    note: What belongs to it goes with it.
    source: inferred

unique:
  - {types: aws_lambda_function, key: function_name, error: ResourceConflictException, source: API CreateFunction}
  - types: aws_lambda_permission
    key: [function_name, statement_id]
    within: qualifier
    prefix: statement_id_prefix
    prefix_max: 74
    error: ResourceConflictException
    source: API AddPermission
  - {types: aws_lambda_alias, key: [function_name, name], error: ResourceConflictException, source: inferred}
  - {types: aws_lambda_function_url, key: function_name, within: qualifier, error: ResourceConflictException, source: inferred}
  - types: aws_lambda_event_source_mapping
    key: [function_name, event_source_arn]
    within: [topics, queues]
    error: ResourceConflictException
    source: inferred
  - types: aws_lambda_function_event_invoke_config
    key: function_name
    within: qualifier
    effect: silent
    source: API PutFunctionEventInvokeConfig
  - types: aws_sfn_state_machine
    key: name
    prefix: name_prefix
    prefix_max: 54
    error: StateMachineAlreadyExists
    source: API CreateStateMachine
  - {types: aws_api_gateway_authorizer, key: [rest_api_id, name], source: inferred}
  - {types: aws_api_gateway_model, key: [rest_api_id, name], source: inferred}
  - {types: aws_api_gateway_request_validator, key: [rest_api_id, name], source: inferred}
  - {types: aws_api_gateway_resource, key: [parent_id, path_part], error: ConflictException, source: inferred}
  - {types: aws_api_gateway_method, key: [resource_id, http_method], error: ConflictException, source: inferred}
  - {types: aws_api_gateway_method_response, key: [resource_id, http_method, status_code], error: ConflictException, source: inferred}
  - {types: aws_api_gateway_integration, key: [resource_id, http_method], effect: silent, source: inferred}
  - {types: aws_api_gateway_stage, key: [rest_api_id, stage_name], error: ConflictException, source: inferred}
  - {types: [aws_api_gateway_domain_name, aws_apigatewayv2_domain_name], key: domain_name, fold: true, source: inferred}
  - {types: aws_api_gateway_base_path_mapping, key: domain_name, within: base_path, error: ConflictException, source: inferred}
  - {types: aws_apigatewayv2_api_mapping, key: domain_name, within: api_mapping_key, error: ConflictException, source: inferred}
  - {types: aws_apigatewayv2_route, key: [api_id, route_key], error: ConflictException, source: inferred}
  - {types: aws_apigatewayv2_stage, key: [api_id, name], error: ConflictException, source: inferred}
  - {types: aws_apigatewayv2_authorizer, key: [api_id, name], source: inferred}
  - {types: aws_appsync_datasource, key: [api_id, name], source: inferred}
  - {types: aws_appsync_resolver, key: [api_id, type, field], source: inferred}
  - {types: aws_appsync_domain_name, key: domain_name, fold: true, source: inferred}
  - {types: aws_lambda_layer_version, effect: none, source: inferred}
  - types: [
      aws_api_gateway_rest_api, aws_api_gateway_deployment, aws_api_gateway_api_key, aws_api_gateway_usage_plan,
      aws_api_gateway_vpc_link, aws_apigatewayv2_api, aws_apigatewayv2_vpc_link, aws_appsync_graphql_api,
      aws_appsync_function, aws_amplify_app,
    ]
    effect: none
    source: inferred

slow:
  - holders: aws_cloudfront_distribution
    held: aws_lambda_function
    delay: 30 minutes to some hours later
    note: Lambda@Edge replicas outlast the delete timeout; delete the function in a later change.
    source: aws#1721, pulumi/pulumi-aws#1045
