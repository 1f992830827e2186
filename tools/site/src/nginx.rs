//! A site's headers and routes as nginx reads them.

use attest::{inbox, release};

use crate::{
    headers::{FileKind, NO_UPLOADS, PROGRESS, Paths, file_of},
    manifest::Manifest,
};

/// nginx makes its validators from a file's size and the second in which it was written. A
/// withdrawal in the same second as its grant has both the same, and would be "not modified".
const NO_VALIDATORS: [&str; 3] =
    ["etag off;", "if_modified_since off;", "add_header Last-Modified \"\";"];

/// What goes inside the site's `server` block. The block itself, with its certificate and its
/// `root`, is the administrator's, so that a rebuild never overwrites it.
pub(crate) fn configuration(manifest: &Manifest, accepts_uploads: bool) -> String {
    let mut lines = vec![
        "# Written by `attestry build`, which will overwrite it. Include it in the site's server"
            .to_owned(),
        "# block, beside `listen`, `ssl_certificate` and a `root` that names this folder."
            .to_owned(),
    ];
    lines.extend(
        [
            "autoindex off;",
            "disable_symlinks on from=$document_root;",
            "open_file_cache off;",
            "log_not_found off;",
            "types { }",
            "charset utf-8;",
            "charset_types text/css text/javascript;",
            "gzip on;",
            "gzip_proxied any;",
            "gzip_comp_level 6;",
            "gzip_vary on;",
            "gzip_types application/json application/wasm text/css text/javascript;",
        ]
        .map(str::to_owned),
    );
    for (route, paths) in manifest.served() {
        // With a charset in it, a type would match nothing in `gzip_types`. `charset` adds it back.
        let media_type = route.content_type().trim_end_matches("; charset=utf-8");
        let mut body = vec![format!("default_type {media_type};")];
        body.extend(headers(manifest, Some(route)));
        if matches!(route, FileKind::Release | FileKind::Keys) {
            body.extend(NO_VALIDATORS.map(str::to_owned));
        }
        match paths {
            Paths::Exactly(path) => body.push(format!("try_files /{} =404;", file_of(path))),
            Paths::Located(_) if accepts_uploads => body.extend(uploads(manifest)),
            Paths::Named(..) | Paths::Located(_) => {}
        }
        lines.push(location(&format!("~ \"^{}$\"", paths.pattern()), &body));
    }
    lines.extend(in_place_of_inbox(manifest));
    let refusal: Vec<_> = headers(manifest, None).chain(["return 404;".to_owned()]).collect();
    lines.push(location("/", &refusal));
    lines.join("\n") + "\n"
}

/// nginx cannot check a signature, so it has no inbox. It can show that a release exists.
fn in_place_of_inbox(manifest: &Manifest) -> Vec<String> {
    let Some((name, broker)) = manifest.broker_access() else { return Vec::new() };
    let common =
        || headers(manifest, None).chain([format!("add_header {name} \"{broker}\" always;")]);
    let release = format!("try_files /{}/$1 =404;", release::FOLDER);
    let progress: Vec<_> =
        common().chain(NO_VALIDATORS.map(str::to_owned)).chain([release]).collect();
    let refusal =
        ["default_type text/plain;".to_owned(), format!("return 405 \"{NO_UPLOADS}\\n\";")];
    let uploads = [inbox::INBOX, inbox::WITHDRAWALS].map(|it| Paths::Located(it).pattern());
    vec![
        location(&format!("~ \"^{}$\"", PROGRESS.pattern()), &progress),
        location(
            &format!("~ \"^({})$\"", uploads.join("|")),
            &common().chain(refusal).collect::<Vec<_>>(),
        ),
    ]
}

fn location(matcher: &str, body: &[String]) -> String {
    format!("\nlocation {matcher} {{\n    {}\n}}", body.join("\n    "))
}

fn headers(manifest: &Manifest, route: Option<FileKind>) -> impl Iterator<Item = String> {
    manifest.headers(route).into_iter().map(move |(name, value)| {
        // That a file is missing must not be remembered for ever.
        let on_success_only = name == "Cache-Control" && route.is_some_and(FileKind::is_hashed);
        let when = if on_success_only { "" } else { " always" };
        format!("add_header {name} \"{}\"{when};", value.replace('"', "\\\""))
    })
}

fn uploads(manifest: &Manifest) -> [String; 7] {
    [
        "dav_methods PUT;".to_owned(),
        "dav_access user:rw group:r all:r;".to_owned(),
        format!("client_max_body_size {};", release::SIZE),
        "limit_except GET {".to_owned(),
        "    auth_basic \"Publishing releases\";".to_owned(),
        format!("    auth_basic_user_file attestry-{}.htpasswd;", manifest.site),
        "}".to_owned(),
    ]
}
