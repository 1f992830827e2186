//! The fixed wording, as the files in `languages/en` list it.

macro_rules! messages {
    ($($variant:ident $id:literal $en:literal $es:literal $is_required:literal;)*) => {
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

            /// Whether a site is refused if one of its languages lacks this. Messages that came
            /// after offices had made their own translations are not, and fall back to English.
            pub const fn is_required(self) -> bool {
                [$($is_required),*][self as usize]
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));
