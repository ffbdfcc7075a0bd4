//! Code that is fetched only when a page needs it.

/// Why a part of the lab is not there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// Its code could not be fetched. Another try may succeed.
    Download,
    /// It cannot be made from what it was given; holds why.
    Invalid(String),
}

impl From<String> for LoadError {
    fn from(why: String) -> Self {
        Self::Invalid(why)
    }
}

#[cfg(feature = "split")]
impl From<wasm_split_helpers::SplitLoaderError> for LoadError {
    fn from(_: wasm_split_helpers::SplitLoaderError) -> Self {
        Self::Download
    }
}

/// Makes a function `async`. In a split build it then first fetches the named part, which holds
/// all the code that only it needs.
macro_rules! on_demand {
    (
        $part:ident,
        $visibility:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $result:ty $body:block
    ) => {
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($part, fallible)]
        $visibility fn $name($($argument: $type),*) -> $result $body

        #[cfg(not(feature = "split"))]
        $visibility async fn $name($($argument: $type),*) -> $result $body
    };
}
