# Crossplane and its providers. What AWS itself respells or reorders is in aws.yaml.
version: 1
rules:
  - id: crossplane/providers
    reason: Providers write under their binary's name, and resolve references under another.
    source: https://github.com/crossplane/crossplane-runtime/pull/623
    match: {group: ["*.crossplane.io", "*.upbound.io"]}
    managers:
      - provider
      - crossplane-*provider*
      - managed.crossplane.io/api-simple-reference-resolver
    role: controller
    examples:
      object: ec2.aws.upbound.io/v1beta1/Subnet
      silences:
        live: {spec: {forProvider: {vpcId: vpc-1}}}
        owner: managed.crossplane.io/api-simple-reference-resolver
      reports: {live: {spec: {forProvider: {vpcId: vpc-1}}}, owner: kubectl-edit}

  - id: crossplane/late-initialization
    reason: A provider fills unset parameters from the cloud, and resolves selectors beside them.
    source: https://docs.crossplane.io/latest/managed-resources/managed-resources
    match: {group: ["*.crossplane.io", "*.upbound.io"]}
    path: [spec.forProvider.**, spec.initProvider, spec.initProvider.**]
    filled: unclaimed
    examples:
      object: rds.aws.crossplane.io/v1alpha1/DBInstance
      desired: {spec: {forProvider: {engine: postgres}}}
      silences: {live: {spec: {forProvider: {engine: postgres, networkType: IPV4}}}}
      reports:
        live: {spec: {forProvider: {engine: postgres, networkType: DUAL}}}
        owner: argocd-controller

  - id: crossplane/empty-lists
    reason: A provider drops an empty list when it writes the spec back.
    source: https://github.com/crossplane-contrib/provider-aws/pull/970
    match: {group: ["*.crossplane.io", "*.upbound.io"]}
    path: spec.forProvider.**
    default: []
    examples:
      object: ec2.aws.crossplane.io/v1beta1/SecurityGroup
      desired: {spec: {forProvider: {groupName: batch, ingress: []}}}
      silences: {live: {spec: {forProvider: {groupName: batch}}}}
      reports:
        live: {spec: {forProvider: {groupName: batch, ingress: [{ipProtocol: tcp}]}}}
        owner: crossplane-aws-provider

  - id: crossplane/bookkeeping
    reason: A provider records the cloud resource's name and the progress of creating it.
    source: https://github.com/crossplane/crossplane-runtime/blob/main/pkg/meta/meta.go
    match: {group: ["*.crossplane.io", "*.upbound.io"]}
    path:
      - metadata.annotations["crossplane.io/external-name"]
      - metadata.annotations["crossplane.io/external-create-*"]
      - metadata.annotations["upjet.*.io/provider-meta"]
      - metadata.finalizers[@ ~ "*.crossplane.io"]
    filled: true
    examples:
      object: s3.aws.upbound.io/v1beta1/Bucket
      silences: {live: {metadata: {annotations: {crossplane.io/external-name: assets}}}}
      reports: {live: {metadata: {annotations: {crossplane.io/paused: "true"}}}}

  - id: crossplane/default-tags
    reason: A provider tags each cloud resource with the object and configuration behind it.
    source: https://github.com/crossplane-contrib/provider-aws/issues/1072
    match: {group: ["*.crossplane.io", "*.upbound.io"]}
    path:
      - spec.forProvider.**.tag*[key =~ "^crossplane-(kind|name(space)?|providerconfig(-kind)?)$"]
      - spec.forProvider.tags[tagKey =~ "^crossplane-(kind|name|providerconfig)$"]
    filled: true
    examples:
      object: iam.aws.crossplane.io/v1beta1/Role
      desired: {spec: {forProvider: {tags: [{key: team}]}}}
      silences: {live: {spec: {forProvider: {tags: [{key: team}, {key: crossplane-kind}]}}}}
      reports: {live: {spec: {forProvider: {tags: [{key: team}, {key: crossplane-owner}]}}}}

  - id: crossplane/deletion-policy
    reason: The cloud resource is deleted with its object unless the policy says otherwise.
    source: https://docs.crossplane.io/latest/managed-resources/managed-resources
    match: {group: ["*.crossplane.io", "*.upbound.io"]}
    path: spec.deletionPolicy
    default: Delete
    examples:
      object: s3.aws.upbound.io/v1beta1/Bucket
      silences: {live: {spec: {deletionPolicy: Delete}}}
      reports: {live: {spec: {deletionPolicy: Orphan}}}

  - id: crossplane/management-policies
    reason: A provider may do everything unless the policies say otherwise.
    source: https://docs.crossplane.io/latest/managed-resources/managed-resources
    match: {group: ["*.crossplane.io", "*.upbound.io"]}
    path: spec.managementPolicies
    default: ["*"]
    examples:
      object: s3.aws.upbound.io/v1beta1/Bucket
      silences: {live: {spec: {managementPolicies: ["*"]}}}
      reports: {live: {spec: {managementPolicies: [Observe]}}}

  - id: crossplane/provider-config
    reason: A managed resource uses the configuration named default unless it names another.
    source: https://docs.crossplane.io/latest/managed-resources/managed-resources
    match: {group: ["*.crossplane.io", "*.upbound.io"]}
    path: spec.providerConfigRef
    default: {name: default}
    examples:
      object: s3.aws.upbound.io/v1beta1/Bucket
      silences: {live: {spec: {providerConfigRef: {name: default}}}}
      reports: {live: {spec: {providerConfigRef: {name: prod}}}}
