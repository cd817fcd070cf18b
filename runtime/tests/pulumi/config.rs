//! Configuration and logs.

use crd2rs_runtime::pulumi::{Severity, testing::MemoryMonitor};

use crate::failure;

fn monitor() -> MemoryMonitor {
    MemoryMonitor::new()
        .with_config("port", "8080")
        .with_config("zones", r#"["a", "b"]"#)
        .with_config("kubernetes:context", "staging")
        .with_secret_config("token", "hunter2")
}

#[test]
fn a_value_is_text_or_json_as_its_type_asks() {
    let outcome = monitor().update(|ctx| {
        let config = ctx.config();
        assert_eq!(config.require::<String>("port")?, "8080");
        assert_eq!(config.require::<u16>("project:port")?, 8080);
        assert_eq!(config.require::<Vec<String>>("zones")?, ["a", "b"]);
        assert_eq!(config.require::<String>("kubernetes:context")?, "staging");
        assert_eq!(config.get::<String>("context")?, None);
        Ok(())
    });
    assert!(outcome.is_ok(), "{outcome:?}");
}

#[test]
fn a_secret_is_only_read_as_one() {
    let recording = monitor().update(|ctx| {
        let config = ctx.config();
        ctx.export("token", config.require_secret::<String>("token")?);
        let refusals = [
            config.get::<String>("token").unwrap_err(),
            config.get_secret::<u8>("token").unwrap_err(),
        ];
        assert!(!format!("{refusals:?} {ctx:?}").contains("hunter2"));
        Ok(())
    });
    assert_eq!(recording.unwrap().exports.secret_paths(), ["/token"]);
}

#[test]
fn errors_name_the_key() {
    assert_eq!(
        failure(|ctx| Ok(ctx.config().require_secret::<String>("token").map(drop)?)),
        "configuration \"project:token\" is not set: run `pulumi config set --secret token VALUE`"
    );
    let too_large = monitor().update(|ctx| Ok(ctx.config().require::<u8>("port").map(drop)?));
    let message = too_large.unwrap_err().to_string();
    assert!(
        message.starts_with(
            "configuration \"project:port\": invalid value: integer `8080`, expected u8"
        ),
        "{message}"
    );
}

#[test]
fn logs_keep_their_order_and_an_error_fails_the_update() {
    let logs = [
        (Severity::Warning, "a".to_owned()),
        (Severity::Debug, "b".to_owned()),
    ];
    let recording = MemoryMonitor::new().update(|ctx| {
        logs.iter()
            .for_each(|(severity, message)| ctx.log(*severity, message));
        Ok(())
    });
    assert_eq!(recording.unwrap().logs, logs);
    let message = failure(|ctx| {
        ctx.log(Severity::Error, "no quota");
        Ok(())
    });
    assert_eq!(message, "no quota");
}
