//! Every name here resolves to loopback, where one port stands for the public internet.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::atomic::{AtomicUsize, Ordering},
};

use axum::{
    Router,
    extract::RawQuery,
    response::{Html, Redirect},
    routing::get,
};
use bridges::links::{Internet, Network, is_public, read};
use futures::future::BoxFuture;

struct Pretend {
    public_port: u16,
    lookups: AtomicUsize,
}

impl Network for Pretend {
    fn resolve<'a>(&'a self, name: &'a str) -> BoxFuture<'a, io::Result<Vec<IpAddr>>> {
        self.lookups.fetch_add(1, Ordering::Relaxed);
        let also = (name == "mixed.test").then_some(Ipv4Addr::new(127, 0, 0, 2).into());
        Box::pin(async move { Ok([Ipv4Addr::LOCALHOST.into()].into_iter().chain(also).collect()) })
    }

    fn permits(&self, address: SocketAddr) -> bool {
        address == (Ipv4Addr::LOCALHOST, self.public_port).into()
    }
}

async fn serve(router: Router) -> u16 {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    tokio::spawn(axum::serve(listener, router).into_future());
    port
}

async fn pretend() -> (Pretend, String) {
    let page = |RawQuery(picture): RawQuery| async move {
        Html(format!(
            "<script>'<title>no</title>'</script><title>Plain</title><META property=og:title content=' Tea &amp;\n 茶 '>\
             <meta name=description content=Warm><meta property=og:image content='{}'>",
            picture.unwrap_or_default()
        ))
    };
    let gbk = encoding_rs::GBK
        .encode("<meta charset=gbk><title>今天晚上的月色真美，我们一起去河边走走吧</title>")
        .0
        .into_owned();
    let router = Router::new()
        .route("/page", get(page))
        .route("/gbk", get(([("content-type", "text/html")], gbk)))
        .route("/to", get(async |RawQuery(to): RawQuery| Redirect::to(&to.unwrap())))
        .route("/loop", get(Redirect::to("/loop")))
        .route(
            "/long",
            get(Html(format!("<title>Long</title>{}<meta property=og:title content=Late>", "<div>".repeat(400_000)))),
        )
        .route("/small.png", get(([("content-type", "image/png")], "png")))
        .route("/large.png", get(([("content-type", "image/png")], vec![0; 5 << 20])))
        .route("/drawing.svg", get(([("content-type", "image/svg+xml")], "<svg/>")));
    let public_port = serve(router).await;
    (Pretend { public_port, lookups: 0.into() }, format!("http://fcbarcelona.test:{public_port}"))
}

#[tokio::test]
async fn a_page_is_read_at_the_address_that_was_checked() {
    let (network, site) = pretend().await;
    let card = read(&network, &format!("{site}/to?/page?small.png")).await.unwrap();
    assert_eq!(
        (&*card.title, &*card.description, card.picture.as_deref()),
        ("Tea & 茶", "Warm", Some("data:image/png;base64,cG5n"))
    );
    assert_eq!(network.lookups.load(Ordering::Relaxed), 3);
    assert!(read(&network, &format!("{site}/gbk")).await.unwrap().title.starts_with("今天晚上的月色"));
    assert_eq!(read(&network, &format!("{site}/long")).await.unwrap().title, "Long");
    for picture in ["large.png", "drawing.svg", "gone.png"] {
        assert_eq!(read(&network, &format!("{site}/page?{picture}")).await.unwrap().picture, None);
    }
    assert!(read(&network, &format!("{site}/loop")).await.unwrap_err().contains("redirects"));
}

#[tokio::test]
async fn no_hop_reaches_a_private_address() {
    static VISITS: AtomicUsize = AtomicUsize::new(0);
    let port = serve(Router::new().fallback(async || VISITS.fetch_add(1, Ordering::Relaxed).to_string())).await;
    let (network, site) = pretend().await;
    for host in ["inside.test", "127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"] {
        let private = format!("http://{host}:{port}/");
        for link in [private.clone(), format!("{site}/to?{private}")] {
            assert_eq!(read(&network, &link).await.unwrap_err(), "it is not a public address", "{link}");
        }
        assert_eq!(read(&network, &format!("{site}/page?{private}")).await.unwrap().picture, None);
    }
    assert!(read(&network, &format!("http://mixed.test:{}/page", network.public_port)).await.is_err());
    assert!(read(&network, &format!("{site}/to?ftp://inside.test:{port}/")).await.is_err());
    assert!(read(&Internet, &format!("http://localhost:{port}/")).await.is_err());
    assert_eq!(VISITS.load(Ordering::Relaxed), 0);
}

#[test]
fn reserved_ranges_are_not_public() {
    let reserved = "0.0.0.0 10.1.2.3 100.64.0.1 127.8.8.8 169.254.1.1 172.31.0.1 192.168.1.1 198.19.0.1 224.0.0.1 255.255.255.255 \
                    :: ::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1 fc00::1 fe80::1 ff02::1";
    assert_eq!(reserved.split(' ').find(|address| is_public(address.parse().unwrap())), None);
    assert!(
        ["1.1.1.1", "172.32.0.1", "100.128.0.1", "2606:4700::1111"]
            .iter()
            .all(|address| is_public(address.parse().unwrap()))
    );
}
