# Every key and word of format 1. Users have stored files like this one, so it never changes.
version: 1
disable: [gke/*]
rules:
  - id: format/selectors
    reason: A reason.
    source: https://example.com/
    match:
      group: ["", "*.example.com"]
      version: v1
      kind: /Wid.*/
      name: web-*
      namespace: shop
      labels: {tier: gold}
      annotations: {example.com/mode: [a, b]}
    path: ["spec.**.a", 'spec.l[k=v,n>1].m[?has(x)]["a.b/*"]', "spec.l[0].*Ref", "spec.l[*]"]
    when: not (a ~ "x*" or @ =~ "^y") and $.b != $desired.b and ^.c < 1Gi
    ignore: true
    examples:
      object: example.com/v1/Widget
      desired: {}
      silences: {live: {}, owner: a, subresource: scale}
      reports: {live: {}, desired: {}, action: update}
  - {id: format/type-match, match: {type: core/v1/Container}, path: image, secret: true}
  - {id: format/lists, path: spec.l, keys: [a, b.c], unordered: false, mergeBy: [a]}
  - {id: format/default, path: spec.a, default: {b: [1]}, omitEmpty: true}
  - {id: format/defaults, defaults: {spec.p: 1, "spec.q[*].r": a}}
  - {id: format/default-from, path: spec.b.*, defaultFrom: ^.c.*}
  - id: format/equal
    path: spec.c
    equal: [quantity, rounded-quantity, duration, time, case, dns-name, cidr, base64, json, yaml, iam-policy]
  - {id: format/rewrite, path: spec.d, equal: [{aliases: [[a, b]]}, {pattern: "^(a)", to: $1}]}
  - {id: format/singleton, path: "spec.s[][?both(t)]", singletonList: true}
  - {id: format/stored-as, path: spec.e, storedAs: {field: f, encoding: base64}}
  - {id: format/type, path: spec.g, type: core/v1/PodSpec}
  - {id: format/filled, path: spec.h, filled: true, immutable: true}
  - {id: format/unclaimed, path: spec.i, filled: unclaimed, immutable: once-set}
  - {id: format/always, path: spec.j, filled: always, keep: true, immutable: while-set}
  - {id: format/conflict, path: spec.*ID, conflictsWith: "*Ref", immutable: false}
  - {id: format/applier, managers: [a], role: applier}
  - {id: format/controller, managers: b*, role: controller, path: spec.k}
  - {id: format/person, managers: c, role: person, subresource: scale}
  - {id: format/placeholder, path: spec.m, placeholder: [Cg==]}
  - {id: format/satisfied, path: spec.o, satisfiedBy: [version-prefix, newer-version, {pattern: a, to: b}]}
  - {id: format/trusted, ignoreChangesBy: [d]}
  - {id: format/transient, match: {kind: Job}, transient: true}
