//! The numbered nodes at the end of the text.

use std::collections::HashMap;
use std::fmt::{self, Display};

use ods_core::prelude::*;

use super::Writer;
use super::text::{listed, quoted};

/// `!7`
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Node(usize);

impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "!{}", self.0)
    }
}

#[derive(Default)]
pub(super) struct NodeTable {
    /// A node that is reserved has no text yet.
    texts: Vec<String>,
    by_text: HashMap<String, Node>,
    by_attr: HashMap<Attr, Node>,
}

impl NodeTable {
    pub fn is_complete(&self) -> bool {
        self.texts.iter().all(|text| !text.is_empty())
    }

    pub fn definitions(&self) -> String {
        self.texts.iter().enumerate().map(|(number, text)| format!("!{number} = {text}\n")).collect()
    }
}

/// `!"text"`
pub(super) fn string(text: &str) -> String {
    format!("!{}", quoted(text))
}

impl Writer<'_> {
    /// A node of its own, which may be named before [`define`](Self::define) gives its text.
    pub(super) fn reserve(&self) -> Node {
        let texts = &mut self.metadata.borrow_mut().texts;
        texts.push(String::new());
        Node(texts.len() - 1)
    }

    pub(super) fn define(&self, node: Node, text: String) -> Node {
        self.metadata.borrow_mut().texts[node.0] = text;
        node
    }

    /// The one node that has this text, unless that is `distinct`.
    pub(super) fn node(&self, text: String) -> Node {
        if let Some(&known) = self.metadata.borrow().by_text.get(&text) {
            return known;
        }
        let node = self.reserve();
        if !text.starts_with("distinct") {
            self.metadata.borrow_mut().by_text.insert(text.clone(), node);
        }
        self.define(node, text)
    }

    /// `!{a, b}`
    pub(super) fn tuple(&self, items: impl IntoIterator<Item = impl Display>) -> Node {
        self.node(format!("!{{{}}}", listed(items)))
    }

    /// A tuple that starts with itself, and so equals no other.
    pub(super) fn unique_tuple(&self, items: impl IntoIterator<Item = String>) -> Node {
        let node = self.reserve();
        self.define(node, format!("distinct !{{{}}}", listed([node.to_string()].into_iter().chain(items))))
    }

    /// The node for `attr`, which is made only the first time.
    pub(super) fn node_for(&self, attr: impl Into<Attr>, make: impl FnOnce() -> Node) -> Node {
        let attr = attr.into();
        let known = self.metadata.borrow().by_attr.get(&attr).copied();
        known.unwrap_or_else(|| {
            let node = ods_core::grow(make);
            self.metadata.borrow_mut().by_attr.insert(attr, node);
            node
        })
    }
}
