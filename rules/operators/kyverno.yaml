version: 1
rules:
  - id: kyverno/failure-action
    reason: Kyverno still accepts the failure actions in lower case.
    source: https://github.com/kyverno/kyverno/blob/main/config/crds/kyverno/kyverno.io_clusterpolicies.yaml
    match: {group: kyverno.io}
    path: [spec.validationFailureAction, "spec.validationFailureActionOverrides[*].action"]
    equal: case
    examples:
      object: kyverno.io/v1/ClusterPolicy
      desired: {spec: {validationFailureAction: enforce}}
      silences: {live: {spec: {validationFailureAction: Enforce}}}
      reports: {live: {spec: {validationFailureAction: Audit}}}

  - id: kyverno/zero-values
    reason: Writing a policy back drops these fields when false, and adds these parts when empty.
    source: https://github.com/kyverno/kyverno/tree/main/api/kyverno/v1
    match: {group: kyverno.io, kind: [ClusterPolicy, Policy]}
    path:
      - spec.generateExisting
      - spec.mutateExistingOnPolicyUpdate
      - spec.useServerSideApply
      - spec.rules[*].match.resources
      - spec.rules[*].exclude
      - spec.rules[*].exclude.resources
      - spec.rules[*].mutate
      - spec.rules[*].validate
      - spec.rules[*].generate
      - spec.rules[*].generate.clone*
      - spec.rules[*].generate.synchronize
      - spec.rules[*].generate.orphanDownstreamOnPolicyDelete
    omitEmpty: true
    examples:
      object: kyverno.io/v1/ClusterPolicy
      desired: {spec: {rules: [{generate: {kind: Secret, synchronize: false}}]}}
      silences: {live: {spec: {rules: [{generate: {kind: Secret}}]}}}
      reports: {live: {spec: {rules: [{generate: {kind: Secret, synchronize: true}}]}}}

  - id: kyverno/autogen
    reason: Older releases write the rules that they derive for pod controllers into the policy.
    source: https://github.com/kyverno/kyverno/blob/main/api/kyverno/constants.go
    match: {group: kyverno.io, kind: [ClusterPolicy, Policy]}
    path:
      - spec.rules[name ~ "autogen-*"]
      - metadata.annotations["pod-policies.kyverno.io/autogen-controllers"][?@ ~ "DaemonSet,*"]
    filled: true
    examples:
      object: kyverno.io/v1/ClusterPolicy
      desired: {spec: {rules: [{name: team}]}}
      silences: {live: {spec: {rules: [{name: team}, {name: autogen-team}]}}}
      reports: {live: {spec: {rules: [{name: team}, {name: extra}]}}}
