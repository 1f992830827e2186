//! The controls that filter and sort the list.

use std::rc::Rc;

use casework::{
    caseload::{Office, Owner, Stage},
    summary::{Order, OwnerFilter, StatusFilter, View},
};
use ui::{Select, TextField};
use yew::prelude::*;

use super::use_office;
use crate::{lazy::lazy_view, setup::setup, state::use_masked};

lazy_view!(pub(crate) fn filters(view: View, onchange: Callback<View>) in paperwork { html!(<Filters {view} {onchange} />) });

#[derive(Properties, PartialEq)]
struct FiltersProps {
    view: View,
    onchange: Callback<View>,
}

#[component]
fn Filters(props: &FiltersProps) -> Html {
    let office = use_office().filter(Office::has_colleagues);
    let masked = use_masked();
    let any = || "Any".to_owned();

    let statuses = StatusFilter::ALL.iter().map(|it| (*it, it.label().to_owned()));
    let stages = Stage::ALL.iter().map(|it| (Some(*it), it.label().to_owned()));
    let stages = [(None, any())].into_iter().chain(stages);
    let book = setup().current().clone();
    let programs = book.pack.programs.iter().map(|it| (Some(it.name.clone()), it.title.en.clone()));
    let programs = [(None, any())].into_iter().chain(programs);
    let orders = Order::ALL.iter().filter(|order| match order {
        Order::Owner => office.is_some(),
        Order::Name => !masked,
        _ => true,
    });
    let orders = orders.map(|it| (*it, it.label().to_owned()));
    let oninput = {
        let view = props.view.clone();
        props.onchange.reform(move |typed| {
            let mut view = view.clone();
            view.noted = typed;
            view
        })
    };
    html! {
        <div class="filters no-print" role="group" aria-label="Filters">
            if let Some(office) = &office { {props.select("Owner", owners(office), |view| &mut view.owner)} }
            {props.select("Status", statuses, |view| &mut view.status)}
            {props.select("Application for", programs, |view| &mut view.program)}
            {props.select("Application stage", stages, |view| &mut view.stage)}
            if !masked { <TextField label="Words in the notes" value={props.view.noted.clone()} {oninput} /> }
            {props.select("Sort by", orders, |view| &mut view.order)}
        </div>
    }
}

impl FiltersProps {
    /// A list of the values that one `part` of the view can have, each with its label.
    fn select<T>(
        &self,
        label: &'static str,
        choices: impl IntoIterator<Item = (T, String)>,
        part: fn(&mut View) -> &mut T,
    ) -> Html {
        let mut options = Vec::new();
        let mut views = Vec::new();
        for (value, label) in choices {
            let mut view = self.view.clone();
            *part(&mut view) = value;
            options.push(AttrValue::from(label));
            views.push(view);
        }
        self.choice_of_views(label, options, views.into())
    }

    /// Not generic, so that the page carries one copy of it.
    fn choice_of_views(
        &self,
        label: &'static str,
        options: Vec<AttrValue>,
        views: Rc<[View]>,
    ) -> Html {
        let chosen = views.iter().position(|view| *view == self.view);
        let onchange = self.onchange.reform(move |index: usize| views[index].clone());
        html!(<Select {label} {options} {chosen} {onchange} />)
    }
}

/// The user comes first among the people.
fn owners(office: &Office) -> Vec<(OwnerFilter, String)> {
    let me = office.my_person();
    let colleague = |owner: Owner| {
        let person = owner.person().filter(|person| *person != me)?;
        Some((OwnerFilter::Person(person), owner.label()))
    };
    let mut owners = vec![
        (OwnerFilter::Anyone, "Anyone".to_owned()),
        (OwnerFilter::Person(me), "Me".to_owned()),
    ];
    owners.extend(office.owners().into_iter().filter_map(colleague));
    owners.push((OwnerFilter::Nobody, Owner::Nobody.label()));
    owners
}
