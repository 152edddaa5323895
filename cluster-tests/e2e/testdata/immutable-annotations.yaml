# Refuses what Config Connector's validating webhook refuses: a change to these annotations.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: immutable-annotations}
spec:
  matchConstraints:
    resourceRules:
      - operations: [UPDATE]
        apiGroups: [dns.cnrm.cloud.google.com, sql.cnrm.cloud.google.com]
        apiVersions: ["*"]
        resources: ["*"]
  validations:
    - message: an immutable annotation was changed
      expression: |
        ["cnrm.cloud.google.com/project-id", "cnrm.cloud.google.com/state-into-spec"].all(key,
          !oldObject.metadata.?annotations[?key].hasValue() ||
          oldObject.metadata.?annotations[?key] == object.metadata.?annotations[?key])
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: immutable-annotations}
spec:
  policyName: immutable-annotations
  validationActions: [Deny]
