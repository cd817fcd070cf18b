//! Turns the state of a `kubernetes_manifest` into a resource's own.

use super::cluster::Cluster;
use super::drift::View;
use super::edit::{Guide, Manager};
use super::foreign::{self, Foreign};
use super::private::Private;
use super::resource::State;
use super::shape::Shape;
use super::waiting::WAIT_FOR;
use super::{catalogue, values};
use crate::terraform::Type;
use crate::terraform::provider::block::Block;
use crate::terraform::provider::draft::Draft;
use crate::terraform::provider::messages::Diagnostic;

/// For the resource of one kind.
pub(super) fn typed(shape: Shape, foreign: &Foreign) -> Result<State, Diagnostic> {
    let (kind, none) = (shape.0, Block::default());
    if foreign.text("kind") != kind.kind()
        || catalogue::group(foreign.text("apiVersion")) != kind.group()
    {
        return Err(foreign::refusal(format!(
            "Its object is not a {}.",
            kind.kind()
        )));
    }
    let before = shape.draft(&none)?;
    state(
        shape,
        shape.brought_to(none, &foreign.manifest, &before),
        foreign,
    )
}

/// `attributes` hold the fields of `foreign`.
pub(super) fn state(
    shape: Shape,
    attributes: Block,
    foreign: &Foreign,
) -> Result<State, Diagnostic> {
    let set = shape.draft(&attributes)?.manifest;
    let stored = shape.seen(
        View::default(),
        &foreign.object,
        &set,
        &Guide::of_schema(shape.0.schema()),
    );
    Ok(State {
        attributes: attributes.with(
            WAIT_FOR,
            values::dynamic(&foreign.wait_for, &Type::FreeForm),
        ),
        private: Private {
            manager: foreign.manager.clone(),
            stored: Some(stored).filter(|stored| *stored != set),
            is_adopted: foreign.manager.is_some(),
            ..Private::default()
        },
    })
}

/// At the first refresh. Only the server can tell what it makes of the fields from what others have done to them.
pub(super) fn settle(
    set: &Draft,
    shape: Shape,
    private: &mut Private,
    cluster: &Cluster,
) -> Result<(), Diagnostic> {
    if std::mem::take(&mut private.is_adopted)
        && let Some(Ok(made)) = cluster.rehearse(&shape.object(set.tidied())?, private)?
    {
        let manager = Manager {
            name: cluster.manager(),
            is_heir: false,
        };
        private.stored = Some(shape.seen(
            shape.view(),
            &made,
            &set.manifest,
            &shape.guide(&made, manager),
        ));
    }
    Ok(())
}
