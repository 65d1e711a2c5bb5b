# The gateway asks for compressed answers, limits each wait, has a fallback, and retries gRPC calls.
namespace: fixed-shop
resources: [../base]
