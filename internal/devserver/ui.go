package devserver

import (
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	uiconfig "github.com/temporalio/ui-server/v2/server/config"
	"github.com/temporalio/ui-server/v2/server/route"
	"github.com/temporalio/ui-server/v2/ui"
)

// serveUI mounts the UI's routes itself, because the UI's own server takes no guard and exits on a busy port.
func serveUI(listener net.Listener, temporalAddress string, log *slog.Logger) (*http.Server, error) {
	cfg, err := uiconfig.NewConfigProviderWithRefresh(&uiconfig.Config{
		TemporalGRPCAddress: temporalAddress,
		EnableUI:            true,
		DefaultNamespace:    Namespace,
		DisableNewsFetch:    true,
	})
	if err != nil {
		return nil, err
	}
	assets, err := ui.Assets()
	if err != nil {
		return nil, err
	}
	if assets, err = fs.Sub(assets, "local"); err != nil {
		return nil, err
	}
	router := echo.New()
	router.Logger.SetOutput(io.Discard)
	router.Use(middleware.Secure())
	route.SetHealthRoute(router)
	route.SetRenderRoute(router, "/")
	if err := errors.Join(route.SetAPIRoutes(router, cfg, nil), route.SetUIRoutes(router, "", assets, cfg)); err != nil {
		return nil, err
	}
	server := &http.Server{
		Handler:           ownPagesOnly(router),
		ReadHeaderTimeout: 10 * time.Second,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the Temporal UI stopped", "error", err)
		}
	}()
	return server, nil
}
