//! The fixed wording, as `languages/en/papers.ftl` lists it.

macro_rules! messages {
    ($($variant:ident $id:literal $en:literal $es:literal;)*) => {
        /// One piece of fixed wording.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Message { $(#[doc = $en] $variant),* }

        impl Message {
            /// Every message.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in a translation file, and under a pack's `guidance.sentences`.
            pub const fn id(self) -> &'static str {
                match self { $(Self::$variant => $id),* }
            }

            /// The standard English and Spanish, with their `{placeholders}`.
            pub const fn built_in(self) -> [&'static str; 2] {
                [$([$en, $es]),*][self as usize]
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));
