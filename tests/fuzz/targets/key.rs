//! Key text, secrets and raw DER. Every key that is read is then used.
#![no_main]

use agent_trust_lab::jose::{Jws, KeySet, MAX_KEYS, SignatureError, base64url};

fn use_keys(set: &KeySet) {
    let mut token = Jws::parse("eyJhbGciOiJub25lIn0.e30.").unwrap();
    for key in set.keys.iter().take(2) {
        let fitting = set.algorithms().into_iter().find(|algorithm| key.fits(*algorithm));
        let Some(algorithm) = fitting else { continue };
        if let Err(SignatureError::Length { expected, .. }) = key.verify(algorithm, &token) {
            token.signature = vec![1; expected];
        }
        assert!(key.verify(algorithm, &token).is_err());
    }
}

fn read(text: &str) {
    match KeySet::read(text) {
        Ok(set) => {
            assert!(set.keys.len() + set.skipped.len() <= MAX_KEYS);
            use_keys(&set);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match str::from_utf8(bytes) {
    Ok(text) => {
        read(text);
        KeySet::default().add_secret(text);
    }
    Err(_) => read(&base64url::encode(bytes).replace('-', "+").replace('_', "/")),
});
