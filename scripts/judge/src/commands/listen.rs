//! `cargo judge listen`

use std::net::TcpStream;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::arguments::{Arguments, Flag};
use super::report::{self, layout, steps};
use super::{console, workspace, Status, Subcommand};
use crate::base::{bail, text, Result};
use crate::create::changes::Changes;
use crate::create::import::http::{self, Exchange, RequestHead, Response};
use crate::create::import::{self, Imported, Loopback, Page};
use crate::create::saving::Saved;
use crate::project::Workspace;

pub const COMMAND: Subcommand = Subcommand {
    name: "listen",
    summary: "Import problems from the Competitive Companion browser extension",
    operands: "",
    about_operands: "It runs until Ctrl-C, and can be reached only from this machine.",
    flags: &[PORT],
    example: "listen --port 10043",
    run,
};

const PORT: Flag = Flag(
    "--port N",
    "listen on that port; 0 takes any free one (default: 27121)",
);

const DEFAULT_PORT: u16 = 27121;
/// Further connections wait, so that idle ones cannot use up the files that an import needs.
const MAX_CONNECTIONS: usize = 128;
const PAUSE: Duration = Duration::from_millis(100);

fn run(arguments: &Arguments) -> Result<Status> {
    if let Some(word) = arguments.positional.first() {
        bail!("`listen` takes only --port N, not `{word}`");
    }
    let port = arguments.number(&PORT, 0..=u16::MAX.into())?;
    let port = port.map_or(DEFAULT_PORT, |port| port as u16);
    workspace::load_even_if_empty()?;
    let listener = Loopback::bind(port)?;
    let addresses: Vec<_> = listener.addresses.iter().map(ToString::to_string).collect();
    console::note(&format!("listening on {}", addresses.join(" and ")));
    console::note("click the extension's button on a problem's page, or press Ctrl-C");

    // Each connection has a thread, so that one that stalls holds up no other. Each thread holds a
    // clone of `turn`, so the clones count the open connections.
    let turn = Arc::new(Mutex::new(()));
    let start = |stream| {
        let turn = Arc::clone(&turn);
        thread::Builder::new().spawn(move || serve(stream, &turn))
    };
    for connection in listener.incoming()? {
        // An error means that the client has left, or that files or threads are short for now.
        if connection.and_then(start).is_err() {
            thread::sleep(PAUSE);
        }
        while Arc::strong_count(&turn) > MAX_CONNECTIONS {
            thread::sleep(PAUSE);
        }
    }
    bail!("no address is listened on any more")
}

fn serve(stream: TcpStream, turn: &Mutex<()>) {
    let mut exchange = Exchange::new(stream);
    let Some(head) = exchange.head() else { return };
    let body = head.and_then(|head| refuse_web_pages(&head).and_then(|()| exchange.body(&head)));
    let answer = body.and_then(|body| {
        let _turn = turn.lock();
        let page = Page::parse(&body).map_err(|cause| Response::new(http::BAD_REQUEST, cause))?;
        let title = page.info.title.as_ref().map(text::printable);
        let title = title.as_deref().unwrap_or("a page with no title");
        import_page(&page)
            .map_err(|cause| Response::new(http::SERVER_ERROR, format!("{title}: {cause}")))
    });
    let response = answer.unwrap_or_else(|refusal| {
        console::warning(&format!("nothing was imported: {}", refusal.text));
        refusal
    });
    exchange.respond(&response);
}

/// Any web page can make the browser POST here, but the browser then names it in `Origin`.
fn refuse_web_pages(head: &RequestHead) -> std::result::Result<(), Response> {
    let is_extension = |origin: &str| {
        origin
            .split_once("://")
            .is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    match head.values("Origin").find(|origin| !is_extension(origin)) {
        Some(origin) => Err(Response::new(
            http::FORBIDDEN,
            format!("the request is from a web page ({origin:.100}), not from an extension"),
        )),
        None => Ok(()),
    }
}

fn import_page(page: &Page) -> Result<Response> {
    let (workspace, _lock) = workspace::load_to_change()?;
    let imported = Changes::attempt(|changes| import::import(&workspace, page, changes))?;
    if let Err(cause) = console::result(&describe(&workspace, page, &imported)) {
        console::warning(&format!("{} was imported, but {cause}", imported.name));
    }
    if let Some(requirement) = page.info.file_requirement() {
        console::warning(&format!(
            "{}: {requirement}, on the judge and in the tests here",
            imported.name
        ));
    }
    for (case, _) in imported
        .samples
        .iter()
        .filter(|sample| sample.1 == Saved::AnswerDiffers)
    {
        let path = report::path(&case.input);
        console::warning(&format!(
            "the page has another answer for {path}, which is left as it is"
        ));
    }
    Ok(Response::new(http::OK, imported.name))
}

fn describe(workspace: &Workspace, page: &Page, imported: &Imported) -> String {
    let (name, judge) = (&imported.name, imported.judge.name);
    let added = imported
        .samples
        .iter()
        .filter(|sample| sample.1 == Saved::New)
        .count();
    let samples = report::count(added, "sample");
    let folder = report::path(&workspace.cases_folder(name));
    if imported.files.is_empty() {
        return layout::paragraph(&match added {
            0 => format!("{name}: already here, and no sample is new"),
            _ => format!("{name}: already here; added {samples} to {folder}"),
        });
    }
    let mut next = steps::write(&imported.files);
    if added == 0 {
        next += &steps::add_cases(workspace, name);
    } else if page.is_interactive {
        let files = format!("each .in file in {folder}, to hold the interactor's secret");
        next += &steps::line("edit", &files);
    }
    next.extend([steps::run("test", name), steps::run("bundle", name)]);
    let title = page.info.title.iter().map(text::printable);
    let title: String = title.map(|title| format!(" ({title})")).collect();
    layout::paragraph(&format!(
        "{name}{title}: made for the judge `{judge}`, with {samples}. Next:"
    )) + &next
}
