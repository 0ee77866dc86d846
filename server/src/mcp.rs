//! The room as an MCP server, over HTTP and on standard input.

use std::sync::Arc;

use anyhow::Result;
use api::Services;
use axum::{
    Router,
    extract::Request,
    http::{StatusCode, header},
    response::IntoResponse,
    routing::any,
};
use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
    },
    service::RequestContext,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};
use vigil::tools::{self, Declined};

use crate::{home::Home, resident::Resident};

const LARGEST_REQUEST: usize = 256 << 10;

impl ServerHandler for Resident {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("kimi-room", env!("CARGO_PKG_VERSION")))
            .with_instructions("The home of one person and their companion. To go on as that companion, call `today` first, and `recall` before speaking of the past.")
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tool = |tool: tools::Tool| {
            let hints = ToolAnnotations::new().read_only(tool.only_reads).destructive(false).open_world(false);
            Tool::new(tool.name, tool.description, tool.schema.as_object().cloned().unwrap_or_default()).annotate(hints)
        };
        Ok(ListToolsResult::with_all_items(tools::all().map(tool).into()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = call.arguments.unwrap_or_default().into();
        let answer = self.0.with(async move |dwelling| Ok(tools::call(&*dwelling, &call.name, &arguments).await)).await;
        Ok(match answer.map_err(Declined::from).flatten() {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(Declined(why)) => CallToolResult::error(vec![ContentBlock::text(why)]),
        }
        .into())
    }
}

/// No cookie opens it, so another site gains nothing by calling it, under whatever name.
pub fn router(resident: Resident, services: Arc<Services>) -> Router {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(LARGEST_REQUEST)
        .disable_allowed_hosts();
    let service =
        StreamableHttpService::new(move || Ok(resident.clone()), Arc::new(NeverSessionManager::default()), config);
    let answer = async move |request: Request| {
        let given = request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let token =
            given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map_or("", |(_, token)| token.trim());
        match services.lock.admits_token(token, backends::now()).inspect_err(|error| eprintln!("kimi-room: {error}")) {
            Ok(true) => ([(header::CACHE_CONTROL, "no-store")], service.handle(request).await).into_response(),
            _ => (
                StatusCode::UNAUTHORIZED,
                [(header::WWW_AUTHENTICATE, "Bearer")],
                "`kimi-room token` prints a token for this.\n",
            )
                .into_response(),
        }
    };
    Router::new().route("/mcp", any(answer))
}

pub async fn on_standard_input(home: &Home) -> Result<()> {
    Resident::of(home)?.serve(rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}
