// Queries for common exporters. Each gives one series for each machine, named by `instance`, as a fraction of that machine.

export type Queries = Partial<Record<"cpu" | "memory" | "disk", string>>;

/** A pod's name without what its controller added, so that a container keeps its history when pods are replaced. */
const POD =
  "(.+?)(?:(?:-[bcdfghjklmnpqrstvwxz2456789]{6,10}|-[0-9]{8,10})?-[bcdfghjklmnpqrstvwxz2456789]{5})?";
const CONTAINER = "namespace, pod, container";

/** The busiest replica's use of what it requests. One that uses more reads as full. */
function ofRequest(used: string, resource: string): string {
  const requested = `max by (${CONTAINER}) (kube_pod_container_resource_requests{resource="${resource}"} > 0)`;
  const share = `label_replace(max by (${CONTAINER}) (${used}) / ${requested}, "workload", "$1", "pod", "${POD}")`;
  return `clamp_max(max by (instance) (label_join(${share}, "instance", "/", "namespace", "workload", "container")), 1)`;
}

/** On Kubernetes `instance` is the exporter's pod, so `Hostname` goes first. */
const byGpu = (share: string): string =>
  `max by (instance) (label_join(label_replace(${share}, "instance", "$1", "Hostname", "(.+)"), "instance", "/gpu", "instance", "gpu"))`;

/** `window` is the time that a rate is taken over, such as `300s`. */
export const PRESETS = {
  node: (window) => ({
    cpu: `clamp_min(1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle"}[${window}])), 0)`,
    memory: "max by (instance) (1 - node_memory_MemAvailable_bytes / node_memory_MemTotal_bytes)",
  }),
  kubernetes: (window) => ({
    cpu: ofRequest(`rate(container_cpu_usage_seconds_total{container!=""}[${window}])`, "cpu"),
    memory: ofRequest(`container_memory_working_set_bytes{container!=""}`, "memory"),
  }),
  dcgm: (window) => ({
    cpu: byGpu(`avg_over_time(DCGM_FI_DEV_GPU_UTIL[${window}]) / 100`),
    memory: byGpu("DCGM_FI_DEV_FB_USED / (DCGM_FI_DEV_FB_USED + DCGM_FI_DEV_FB_FREE)"),
  }),
} satisfies Record<string, (window: string) => Queries>;
