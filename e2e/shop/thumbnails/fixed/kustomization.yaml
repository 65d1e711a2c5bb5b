# Its liveness probe does no work, and has time to spare.
namespace: fixed-shop
resources: [../base]
