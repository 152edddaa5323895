version: 1
rules:
  - id: reloader/manager
    reason: Reloader restarts and pauses workloads under this name.
    source: https://github.com/stakater/Reloader/blob/master/internal/pkg/callbacks/rolling_upgrade.go
    managers: [Reloader]
    role: controller
    examples:
      object: apps/v1/Deployment
      silences: {live: {spec: {paused: true}}, owner: Reloader}
      reports: {live: {spec: {paused: true}}, owner: kubectl-patch}

  - id: reloader/restart-stamps
    reason: Reloader restarts pods by writing a hash of their configuration into the template.
    source: https://github.com/stakater/Reloader/issues/333
    match: {type: core/v1/PodTemplateSpec}
    path:
      - metadata.annotations["reloader.stakater.com/last-reloaded-from"]
      - spec.containers[*].env[name ~ "STAKATER_*_CONFIGMAP" or name ~ "STAKATER_*_SECRET*"]
    filled: true
    examples:
      desired: {spec: {containers: [{name: web}]}}
      silences:
        live: {spec: {containers: [{name: web, env: [{name: STAKATER_WEB_SECRET, value: 0a1b}]}]}}
      reports: {live: {spec: {containers: [{name: web, env: [{name: DEBUG, value: "1"}]}]}}}
