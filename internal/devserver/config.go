package devserver

import (
	"net/netip"
	"time"

	"go.temporal.io/server/common/authorization"
	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	dc "go.temporal.io/server/common/dynamicconfig"
	"go.temporal.io/server/common/membership/static"
	"go.temporal.io/server/common/metrics"
	"go.temporal.io/server/common/primitives"
	"go.temporal.io/server/temporal"
)

const (
	clusterName = "active"
	// unlimited is a rate per second that one machine cannot reach.
	unlimited       = 1_000_000
	checkpointEvery = 3 * time.Second
)

// settings are the departures from Temporal's defaults, which suit a shared cluster.
func settings() dc.StaticClient {
	return dc.StaticClient{
		// At the default of 20 polls a second, each task waits 50 ms.
		dc.TransferProcessorMaxPollRPS.Key():         1000,
		dc.VisibilityProcessorMaxPollRPS.Key():       100,
		dc.MatchingNumTaskqueueReadPartitions.Key():  1,
		dc.MatchingNumTaskqueueWritePartitions.Key(): 1,
		dc.MatchingEnableFairness.Key():              true, // Spaces take turns, so a bulk import holds up no other.
		dc.EnableActivityEagerExecution.Key():        true,
		dc.RefreshNexusEndpointsMinWait.Key():        50 * time.Millisecond,
		// More updates at once could make a workflow task's reply pass gRPC's 4 MiB, which ends the run. Clients wait and retry.
		dc.WorkflowExecutionMaxInFlightUpdatePayloads.Key(): 3 << 20,
		// The server drops a waiter's notification while its last is unread, so a wait can miss a run's end until the next poll,
		// which by default is 20 s away.
		dc.HistoryLongPollExpirationInterval.Key(): 2 * time.Second,
		// A session may start again the moment that it has closed.
		dc.WorkflowIdReuseMinimalInterval.Key(): time.Duration(0),
		// Otherwise a run that has just closed is deleted only after the queue's next checkpoint.
		dc.TransferProcessorEnsureCloseBeforeDelete.Key(): false,

		dc.FrontendRPS.Key():                                  unlimited,
		dc.FrontendMaxNamespaceRPSPerInstance.Key():           unlimited,
		dc.FrontendMaxNamespaceVisibilityRPSPerInstance.Key(): unlimited,
		dc.FrontendPersistenceMaxQPS.Key():                    unlimited,
		dc.HistoryRPS.Key():                                   unlimited,
		dc.HistoryPersistenceMaxQPS.Key():                     unlimited,
		dc.MatchingRPS.Key():                                  unlimited,
		dc.MatchingPersistenceMaxQPS.Key():                    unlimited,

		dc.FrontendMaxConcurrentLongRunningRequestsPerInstance.Key(): unlimited,

		// A queue holds its finished tasks until its next checkpoint, and goes through them all for each new one.
		dc.TransferProcessorUpdateAckInterval.Key():   checkpointEvery,
		dc.TimerProcessorUpdateAckInterval.Key():      checkpointEvery,
		dc.VisibilityProcessorUpdateAckInterval.Key(): checkpointEvery,

		dc.HistoryCacheHostLevelMaxSize.Key():             2048,
		dc.TransferProcessorSchedulerWorkerCount.Key():    32,
		dc.TimerProcessorSchedulerWorkerCount.Key():       8,
		dc.MemoryTimerProcessorSchedulerWorkerCount.Key(): 4,
		dc.VisibilityProcessorSchedulerWorkerCount.Key():  4,
		dc.TaskQueueScannerEnabled.Key():                  false,
		dc.HistoryScannerEnabled.Key():                    false,

		dc.EnableServerVersionCheck.Key(): false,
		// Nexus needs the HTTP listener, but nothing needs the API that shares it. No request has this host.
		dc.FrontendHTTPAllowedHosts.Key(): []string{"/"},
	}
}

func serverOptions(p *ports, store *config.SQL, log *logger) []temporal.ServerOption {
	cfg := &config.Config{
		Global: config.Global{
			Membership:    config.Membership{BroadcastAddress: p.frontend.Addr().String()},
			Authorization: config.Authorization{AuthHeaderName: originHeader},
		},
		Persistence: config.Persistence{
			DefaultStore:     store.PluginName,
			VisibilityStore:  store.PluginName,
			NumHistoryShards: 1,
			DataStores:       map[string]config.DataStore{store.PluginName: {SQL: store}},
		},
		ClusterMetadata: &cluster.Config{
			FailoverVersionIncrement: 10,
			MasterClusterName:        clusterName,
			CurrentClusterName:       clusterName,
			ClusterInformation: map[string]cluster.ClusterInformation{clusterName: {
				Enabled:                true,
				InitialFailoverVersion: 1,
				RPCAddress:             p.frontend.String(),
				HTTPAddress:            p.nexus.String(),
			}},
		},
		DCRedirectionPolicy: config.DCRedirectionPolicy{Policy: "noop"},
		PublicClient:        config.PublicClient{HostPort: p.frontend.String(), HTTPHostPort: p.nexus.String()},
		Services:            map[string]config.Service{},
	}
	// Static hosts replace gossip, whose record of a killed process would hold up the next start.
	hosts := map[primitives.ServiceName]static.Hosts{}
	for name, address := range map[primitives.ServiceName]netip.AddrPort{
		primitives.FrontendService: p.frontend,
		primitives.HistoryService:  p.history,
		primitives.MatchingService: p.matching,
		primitives.WorkerService:   p.worker,
	} {
		rpc := config.RPC{BindOnIP: address.Addr().String(), GRPCPort: int(address.Port())}
		if name == primitives.FrontendService {
			rpc.HTTPPort = int(p.nexus.Port())
		}
		cfg.Services[string(name)] = config.Service{RPC: rpc}
		hosts[name] = static.SingleLocalHost(address.String())
	}
	return []temporal.ServerOption{
		temporal.WithConfig(cfg),
		temporal.ForServices(temporal.DefaultServices),
		temporal.WithStaticHosts(hosts),
		temporal.WithDynamicConfigClient(settings()),
		temporal.WithLogger(log),
		temporal.WithCustomMetricsHandler(metrics.NoopMetricsHandler),
		temporal.WithAuthorizer(authorization.NewNoopAuthorizer()),
		temporal.WithClaimMapper(func(*config.Config) authorization.ClaimMapper { return refuseBrowsers{} }),
	}
}
