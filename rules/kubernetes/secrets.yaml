version: 1
rules:
  - id: kubernetes/secret-values
    reason: The values of a Secret must not be shown.
    source: https://kubernetes.io/docs/concepts/configuration/secret/
    match: {group: "", kind: Secret}
    path: [data, stringData]
    secret: true
    examples:
      object: v1/Secret
      desired: {data: {password: b25lLXR3bw==}}
      silences: {live: {data: {password: b25lLXR3bw==}}}
      reports: {live: {data: {password: dGhyZWUtZm91cg==}}}

  - id: kubernetes/secret-copies
    reason: Tools keep copies of a Secret, old values included, in annotations that are long or structured.
    source: https://github.com/kubernetes/kubernetes/issues/87840
    match: {group: "", kind: Secret}
    path: metadata.annotations.*
    when: '@ ~ "*{*" or @ ~ "*\n*" or @ =~ "[A-Za-z0-9+/_=-]{48}"'
    secret: true
    examples:
      object: v1/Secret
      desired: {data: {password: b25lLXR3bw==}}
      silences: {live: {data: {password: b25lLXR3bw==}}}
      reports:
        live:
          metadata: {annotations: {example.com/previous: '{"password":"three-four"}'}}
          data: {password: b25lLXR3bw==}

  - id: kubernetes/string-data
    reason: The server encodes stringData into data, and never returns it.
    source: https://kubernetes.io/docs/reference/kubernetes-api/config-and-storage-resources/secret-v1/
    match: {group: "", kind: Secret}
    path: stringData
    storedAs: {field: data, encoding: base64}
    examples:
      object: v1/Secret
      desired: {stringData: {password: one-two}}
      silences: {live: {data: {password: b25lLXR3bw==}}}
      reports: {live: {data: {password: b25lLXR3bwo=}}}
